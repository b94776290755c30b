#pragma once

// The two ways to a field's value: a data member, or a getter and a setter.

#include <throng/world/detail/callbacks.hpp>

namespace throng::detail {

template <class Pointer>
struct MemberOf {
    static_assert(sizeof(Pointer*) == 0, "field<> takes a pointer to a data member, such as &Turret::health");
};
template <class Value, class Class>
struct MemberOf<Value Class::*> {
    static_assert(!std::is_function_v<Value>,
                  "field<> takes a data member: a method needs property<> or one of the rpc kinds");
    static_assert(!std::is_const_v<Value>, "a const member cannot be a field, since clients write it");
    using Type = Value;
};

/// Stands for a member or a getter at run time.
template <auto Member>
inline char field_anchor = 0;

template <auto Member>
struct MemberAccess {
    using Value = typename MemberOf<decltype(Member)>::Type;
    static constexpr const void* key = &field_anchor<Member>;

    template <class Part>
    static auto& get(Part& part) {
        return part.*Member;
    }
    template <class Part, class Change>
    static void modify(Part& part, Change change) {
        change(part.*Member);
    }
    template <class C, class Part>
    static void decode(const C& codec, LaneReader& in, Part& part) {
        codec.decode(in, part.*Member);
    }
};

template <auto Get, auto Set>
struct PropertyAccess {
    using Value = ReturnOf<Get>;
    static constexpr const void* key = &field_anchor<Get>;
    static_assert(ParametersOf<Get>::size == 0 && std::same_as<ParametersOf<Set>, TypeList<Value>>,
                  "property<> takes a getter `Value get() const` and then a setter `void set(Value)`");

    template <class Part>
    static decltype(auto) get(const Part& part) {
        return read_from<Get>(part);
    }
    template <class Part, class Change>
    static void modify(Part& part, Change change) {
        Value value = get(part);
        change(value);
        if constexpr (std::is_member_function_pointer_v<decltype(Set)>) {
            (part.*Set)(std::move(value));
        } else {
            Set(part, std::move(value));
        }
    }
    template <class C, class Part>
    static void decode(const C& codec, LaneReader& in, Part& part) {
        modify(part, [&](Value& value) { codec.decode(in, value); });
    }
};

}  // namespace throng::detail
