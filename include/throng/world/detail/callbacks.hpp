#pragma once

#include <throng/world/actor.hpp>

#include <utility>

namespace throng::detail {

template <class... Types>
struct TypeList {
    static constexpr std::size_t size = sizeof...(Types);
};

/// The parameters of a method, or of a free function after the one that takes the actor.
template <class Function>
struct Signature {
    static_assert(sizeof(Function*) == 0,
                  "pass a method, or a free function whose first parameter is the actor or a Ref to it");
};
template <class R, class C, class... P, bool NoThrow>
struct Signature<R (C::*)(P...) noexcept(NoThrow)> {
    using Parameters = TypeList<std::remove_cvref_t<P>...>;
    using Return = std::remove_cvref_t<R>;
};
template <class R, class C, class... P, bool NoThrow>
struct Signature<R (C::*)(P...) const noexcept(NoThrow)> : Signature<R (C::*)(P...)> {};
template <class R, class Self, class... P, bool NoThrow>
struct Signature<R (*)(Self, P...) noexcept(NoThrow)> : Signature<R (Actor::*)(P...)> {};

template <auto Function>
using ParametersOf = typename Signature<std::remove_cv_t<decltype(Function)>>::Parameters;

template <auto Function>
using ReturnOf = typename Signature<std::remove_cv_t<decltype(Function)>>::Return;

/// A path leads from an actor, its `Root`, to the `Part` that a description is about: itself, a base or a
/// component.
template <class T>
struct Whole {
    using Root = T;
    using Part = T;
    static Part& of(Root& actor) { return actor; }
};

template <class Path>
typename Path::Part& part_of(void* object) {
    return Path::of(*static_cast<typename Path::Root*>(object));
}

/// The part that a callback runs on. It is looked up each time, since an earlier callback may have moved or
/// destroyed the actor.
template <class Path>
struct Self {
    World& world;
    Handle handle;

    typename Path::Part* get() const {
        void* const object = find_object(world, handle, type_key<typename Path::Root>);
        return object ? &part_of<Path>(object) : nullptr;
    }
};

/// Runs one of the game's functions on an actor that is known to be there.
template <auto Function, class Path, class... Arguments>
decltype(auto) apply_to(Self<Path> self, Arguments&&... arguments) {
    auto& part = *self.get();
    if constexpr (requires { (part.*Function)(std::forward<Arguments>(arguments)...); }) {
        return (part.*Function)(std::forward<Arguments>(arguments)...);
    } else if constexpr (requires { Function(part, std::forward<Arguments>(arguments)...); }) {
        return Function(part, std::forward<Arguments>(arguments)...);
    } else {
        const Ref<typename Path::Part> ref{self.world, self.handle};
        static_assert(
            requires { Function(ref, std::forward<Arguments>(arguments)...); },
            "this callback has the wrong parameters: see the comment on the option that names it");
        return Function(ref, std::forward<Arguments>(arguments)...);
    }
}

/// The same, unless an earlier callback destroyed it.
template <auto Function, class Path, class... Arguments>
void invoke_on(Self<Path> self, Arguments&&... arguments) {
    if (self.get()) apply_to<Function>(self, std::forward<Arguments>(arguments)...);
}

/// Reads a data member, or asks a method or a free function that has no further parameter.
template <auto Source, class Part>
decltype(auto) read_from(const Part& part) {
    if constexpr (std::is_member_object_pointer_v<decltype(Source)>) {
        return (part.*Source);
    } else if constexpr (std::is_member_function_pointer_v<decltype(Source)>) {
        return (part.*Source)();
    } else {
        return Source(part);
    }
}

}  // namespace throng::detail
