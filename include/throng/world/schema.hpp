#pragma once

#include <throng/base/result.hpp>
#include <throng/world/describe.hpp>

#include <memory>
#include <new>

namespace throng {
namespace runtime {
class Type;
}

namespace detail {

template <class T>
ObjectTable object_table() {
    static_assert(std::is_default_constructible_v<T> && std::is_move_constructible_v<T>,
                  "an actor needs a default constructor, and must be movable");
    return {
        .size = sizeof(T),
        .alignment = alignof(T),
        .construct =
            [](void* place, void* initial) {
                initial ? new (place) T(std::move(*static_cast<T*>(initial))) : new (place) T{};
            },
        .destruct = [](void* object) { static_cast<T*>(object)->~T(); },
        .insert =
            [](void* storage, void* initial, Handle handle) {
                return static_cast<Storage<T>*>(storage)->insert(
                    initial ? std::move(*static_cast<T*>(initial)) : T{}, handle);
            },
        .at = [](void* storage, StorageKey key) -> void* {
            return &static_cast<Storage<T>*>(storage)->at(key);
        },
        .erase = [](void* storage, StorageKey key) { static_cast<Storage<T>*>(storage)->erase(key); },
    };
}

template <class T>
void lower_type(TypeTable& type) {
    lower_part<Whole<T>>(type);
    name_type(type, description_of<T>.name, type_key<T>, object_table<T>());
}

struct Catalog;

}  // namespace detail

/// The actor types of a game. A server and its clients must list the same ones, in any order.
/// Copies share their tables, so they are cheap.
class Schema {
public:
    /// Of types that have a description.
    template <class... Types>
    static Schema of() {
        return compiled({&detail::lower_type<Types>...});
    }

    /// The same with types that were described at run time. It is an error if two types share a name.
    template <class... Types>
    static Result<Schema> of(const std::vector<runtime::Type>& others) {
        return mix({&detail::lower_type<Types>...}, others);
    }

    /// Equal for schemas that can talk to each other.
    std::uint64_t hash() const;

private:
    friend struct detail::Catalog;

    explicit Schema(std::vector<detail::TypeTable> types);
    static Schema compiled(std::initializer_list<detail::Lowering> types);
    static Result<Schema> mix(std::initializer_list<detail::Lowering> compiled,
                              const std::vector<runtime::Type>& others);

    std::shared_ptr<const detail::Catalog> catalog_;
};

}  // namespace throng
