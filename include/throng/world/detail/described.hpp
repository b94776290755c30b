#pragma once

#include <throng/world/detail/pack.hpp>
#include <throng/world/options.hpp>

#include <string_view>

namespace throng {

/// Describes a type from outside, when you cannot or would rather not add to it:
///
///     template <> struct throng::Replicated<Ship> {
///         static constexpr auto replication() { return describe<Ship>("Ship", field<&Ship::hull>("hull")); }
///     };
template <class T>
struct Replicated {
    static constexpr auto replication() requires requires { T::replication(); }
    { return T::replication(); }
};

namespace detail {

template <class T>
concept Described = requires {
    Replicated<T>::replication();
};

template <class T, class... Members>
struct Description {
    using Type = T;
    std::string_view name;
    Pack<Members...> members;
};

template <Described T>
inline constexpr auto description_of = Replicated<T>::replication();

template <class Member>
concept IsField = requires {
    typename Member::Access;
};

/// Whether some field of a described struct says that this tier carries it.
template <class T>
constexpr bool names_tier(Tier tier) {
    bool named = false;
    if constexpr (Described<T>) {
        description_of<T>.members.for_each([&]<class Member>(const Member&) {
            if constexpr (IsField<Member>) named |= Member::names_tier && Member::farthest >= tier;
        });
    }
    return named;
}

/// Whether some field of a described struct is `interpolated`.
template <class T>
constexpr bool marks_blending() {
    bool marked = false;
    description_of<T>.members.for_each([&]<class Member>(const Member&) {
        if constexpr (IsField<Member>) marked |= Member::template has<Option::interpolated>;
    });
    return marked;
}

/// A struct inside a field, an input or an argument: the fields that a tier carries, one after another.
template <class T, Tier InTier>
struct StructCodec {
    static constexpr void lanes(LaneList& list) {
        for_each_field([&](const auto& field, const auto& codec) {
            for (const char letter : field.name) list.depends_on(letter);
            codec.lanes(list);
        });
    }
    static void encode(const T& value, LaneWriter& out) {
        for_each_field([&]<class Field>(const Field&, const auto& codec) {
            codec.encode(Field::Access::get(value), out);
        });
    }
    static void decode(LaneReader& in, T& value) {
        for_each_field(
            [&]<class Field>(const Field&, const auto& codec) { Field::Access::decode(codec, in, value); });
    }
    static void blend(Blender& parts, T& value) {
        for_each_field([&]<class Field, class C>(const Field&, [[maybe_unused]] const C& codec) {
            using Value = typename Field::Value;
            if constexpr (Blends<C, Value> &&
                          (Field::template has<Option::interpolated> || !marks_blending<T>()))
                Field::Access::modify(value, [&](Value& inner) { codec.blend(parts, inner); });
        });
    }

private:
    template <class Visit>
    static constexpr void for_each_field(Visit visit) {
        description_of<T>.members.for_each([&]<class Member>(const Member& member) {
            static_assert(IsField<Member>,
                          "a nested struct can hold only fields: move the rest to the actor");
            static_assert(
                Member::nestable,
                "a field of a nested struct takes only a format and tiers: put the other options on the "
                "actor's own field, or make the struct a component");
            if constexpr (Member::farthest >= InTier)
                visit(member, item<static_cast<int>(InTier)>(member.codecs));
        });
    }
};

}  // namespace detail

template <detail::Described T>
struct Codec<T> : detail::StructCodec<T, Tier::foreground> {};

}  // namespace throng
