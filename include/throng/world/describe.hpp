#pragma once

// A callback is a method of the actor, or a free function whose first parameter is the actor or a Ref to it.

#include <throng/wire/containers.hpp>
#include <throng/wire/geometry.hpp>
#include <throng/world/detail/call_spec.hpp>
#include <throng/world/detail/collection_spec.hpp>
#include <throng/world/detail/field_spec.hpp>
#include <throng/world/detail/hook_spec.hpp>
#include <throng/world/detail/part_spec.hpp>

namespace throng {

/// Lists what replicates of a type; return it from `static constexpr auto replication()`. Names identify
/// types, fields and calls between programs. A struct with only fields can itself be a field, an input or an
/// argument. Besides what is below, the list may hold `ActorOptions`.
template <class T, class... Members>
constexpr detail::Description<T, Members...> describe(std::string_view name, Members... members) {
    (detail::check_member(members), ...);
    return {name, {{members}...}};
}

/// A member whose value every client gets. The options are a format, and those of <throng/world/options.hpp>.
template <auto Member, class... Options>
constexpr auto field(std::string_view name, Options... options) {
    using Access = detail::MemberAccess<Member>;
    if constexpr (detail::is_collection<typename Access::Value, Options...>) {
        return detail::make_collection<Access>(name, options...);
    } else {
        return detail::make_field<Access>(name, options...);
    }
}

/// A field that is read through `Value get() const` and written through `void set(Value)`. The setter runs
/// while an update is being applied, so leave what concerns other fields to `notify`.
template <auto Get, auto Set, class... Options>
constexpr auto property(std::string_view name, Options... options) {
    return detail::make_field<detail::PropertyAccess<Get, Set>>(name, options...);
}

/// All that a base's description lists, in this place. `Ref<Base>` and `each<Base>` then find this type too.
template <class Base>
inline constexpr detail::BaseSpec<Base> inherit{};

/// A member with a description of its own, whose fields, calls, steps and hooks become the actor's.
/// `Ref<ItsType>` finds an actor's first such component, and `each<ItsType>` visits all.
template <auto Member>
constexpr detail::ComponentSpec<Member> component(std::string_view name) {
    return {name};
}

/// A function that the actor's owner calls and the server runs. Its first parameter may be a `Caller`.
/// A reliable one may return a value; see `ask`.
template <auto Function, class... Options>
constexpr auto server_rpc(std::string_view name, Options... options) {
    return detail::make_call<detail::CallKind::server, Function>(name, options...);
}

/// A function that the server calls and the actor's owner runs, or those whom the call addresses.
template <auto Function, class... Options>
constexpr auto client_rpc(std::string_view name, Options... options) {
    return detail::make_call<detail::CallKind::client, Function>(name, options...);
}

/// A function that the server calls and clients run. Without a `reach`, a reliable one reaches all who hold
/// the actor, and another those who have it in the foreground. The server does not run it, so a listen
/// server's machine runs it once.
template <auto Function, class... Options>
constexpr auto multicast_rpc(std::string_view name, Options... options) {
    return detail::make_call<detail::CallKind::multicast, Function>(name, options...);
}

/// A step of the actor. It runs where the actor has authority, is an autonomous proxy or is predicted; with
/// `(simulated)`, on simulated proxies too. `void f(Step)` runs once a tick. `void f(const Input&, Step)`, of
/// which a type has at most one, runs before those, once a tick from the first input of the player who
/// possesses the actor.
template <auto Function>
inline constexpr detail::StepSpec<Function> each_tick{};

/// `void f()` runs on each side when the actor has appeared there, with its state complete.
template <auto Function>
inline constexpr detail::HookSpec<detail::Hook::spawned, Function> when_spawned{};

/// `void f()` runs on each side just before the actor goes.
template <auto Function>
inline constexpr detail::HookSpec<detail::Hook::destroyed, Function> when_destroyed{};

/// `void f()` runs on the server when the owner changes, and on a client that gains or loses the actor.
template <auto Function>
inline constexpr detail::HookSpec<detail::Hook::owner_changes, Function> when_owner_changes{};

/// `void f(Tier before)` runs on a client when the actor has moved to another tier and has that tier's
/// values.
template <auto Function>
inline constexpr detail::HookSpec<detail::Hook::tier_changes, Function> when_tier_changes{};

/// `void f(Role before)` runs on the server when the remote role changes, and on a client when the role
/// does, as when the actor is torn off.
template <auto Function>
inline constexpr detail::HookSpec<detail::Hook::role_changes, Function> when_role_changes{};

/// A player holds the actor only while `bool f(PlayerId) const` says so. The server asks in every tick, for
/// every player and actor, so prefer rooms where they will do. It must not change the world.
template <auto Function>
inline constexpr detail::QuerySpec<Function, bool, PlayerId> relevant_if{};

/// A player holds the actor only while `bool f(Point eye) const` says that it can be seen from the player's
/// viewpoint, and for a second more. It is asked only within the cull distance, and must not change the
/// world.
template <auto Function>
inline constexpr detail::QuerySpec<Function, bool, Point> line_of_sight{};

/// `Point f(Point offset) const` turns the location of an attached actor into an offset along the world's
/// axes, as this actor is turned now. Without it, attached actors do not turn with this one.
template <auto Function>
inline constexpr detail::QuerySpec<Function, Point, Point> orients_attached{};

/// `HitShape f() const` gives a shape that `World::trace` tests. The server asks at the end of each tick, and
/// keeps a history. A type may list several, and needs a location.
template <auto Function>
inline constexpr detail::QuerySpec<Function, HitShape> hit_shape{};

}  // namespace throng
