#pragma once

#include <throng/world/runtime.hpp>

#include "world/runtime/value_codec.hpp"
#include "world/type_table.hpp"

namespace throng::detail {

/// What a field's functions get as their codec: the field, at the precision of one tier.
struct RuntimeCoding {
    const runtime::Field* field = nullptr;
    std::size_t index = 0;
    /// Null where the tier does not carry the field.
    ValueCodecPtr value;
    /// Null but in a map.
    ValueCodecPtr key;
};

using RuntimeField = std::array<RuntimeCoding, 3>;

struct RuntimeCall {
    const runtime::Call* call = nullptr;
    std::vector<ValueCodecPtr> arguments;
    std::size_t lane_count = 0;
    ValueCodecPtr result;
};

/// A description with its codecs. The tables point into it, and its address is its `TypeKey`.
struct RuntimeType : std::enable_shared_from_this<RuntimeType> {
    runtime::Description description;
    std::vector<RuntimeField> fields;
    std::vector<RuntimeCall> calls;
    std::vector<ValueCodecPtr> input;
    std::size_t input_lane_count = 0;
    /// Each member's index by its name.
    std::map<std::string_view, std::size_t> field_names;
    std::map<std::string_view, std::size_t> call_names;
};

struct RuntimeAccess {
    static const RuntimeType& data(const runtime::Type& type) { return *type.data_; }
    static runtime::Type wrap(const RuntimeType& data) {
        runtime::Type type;
        type.data_ = data.shared_from_this();
        return type;
    }

    static const auto& which(const runtime::Member& member) { return member.which_; }

    /// `Held` is a `Value`, a `List` or a `Map`, as the field's container says.
    template <class Held>
    static Held& field(void* object, std::size_t index) {
        return std::get<Held>(static_cast<runtime::Object*>(object)->fields_[index]);
    }

    /// Without an initial object, the new one has no type until `bind`.
    static void construct(void* place, void* initial);
    static void bind(void* object, World& world, Handle handle, std::uint32_t part);
};

/// Null if the actor is gone, as when an earlier callback destroyed it.
inline runtime::Object* object_of(World& world, Handle handle) {
    return world.get<runtime::Object>(handle).get();
}

Result<std::size_t> find_call(const RuntimeType& type, runtime::Member call);

/// As in `type "Lamp", field "lit": ...`.
Error error_in(const runtime::Description& type, std::string_view problem);
Error error_in(const runtime::Description& type, const runtime::Field& field, std::string_view problem);
Error error_in(const runtime::Description& type, const runtime::Call& call, std::string_view problem);

/// Finds what cannot work in a description, but for its formats and sizes.
Result<> check_rules(const runtime::Description& type);

TypeTable lower(const RuntimeType& type);
void lower_field(const RuntimeField& field, TypeTable& table);
CallTable lower_call(const RuntimeCall& call);

}  // namespace throng::detail
