#pragma once

#include <throng/world/world.hpp>

namespace throng::detail {

/// A row's history in one number that only rises: twice the generation while it lives, and one more after.
using Life = std::uint32_t;
inline constexpr Life never_lived = 1;

constexpr Life life_of(std::uint32_t generation) {
    return 2 * generation;
}
constexpr std::uint32_t generation_of(Life life) {
    return life / 2;
}
constexpr bool is_alive(Life life) {
    return life % 2 == 0;
}

/// What the world knows of an actor besides its object.
struct ActorRecord {
    std::uint32_t row = 0;
    Tick updated_at = 0;
    StorageKey key = 0;
    /// At the end of its chain of owners.
    PlayerId owner;
    /// Its position in its owner's list.
    std::uint32_t owned_position = 0;
    Tier tier = Tier::foreground;
    Role role = Role::authority;
    Role remote_role = Role::none;
    bool being_destroyed = false;
    /// How often it was teleported, modulo `Mark::cut_count`.
    std::uint8_t cuts = 0;
    /// The `WorldState::pass` that last counted one.
    std::uint32_t cut_in = 0;

    /// On a client: it is predicted; the game wants it to be; this client spawned it ahead of the server.
    bool predicted = false;
    bool wants_prediction = false;
    bool guessed = false;
    /// On a client: the poses that are kept beside its place are this actor's.
    bool has_trail = false;
    /// The generation of the handle that a guess had before the server's, which still finds it; or 0.
    std::uint32_t former_generation = 0;

    Handle owner_actor;
    Handle instigator;
    Handle attached_to;
    TimerId life_timer = TimerId::none;
    /// Its owner actor is its parent.
    bool is_child = false;

    // The rest is the server's.
    Relevancy relevancy = Relevancy::usual;
    bool persistent = false;
    bool dormant = false;
    /// The level placed it, and it is still as the level has it.
    bool placed = false;
    bool pristine = false;
    /// It is to be torn off at the end of this tick, or has been.
    bool tearing_off = false;
    bool torn_off = false;
    bool temporary = false;
    /// A call on it is waiting in the outbox; a reliable one names it.
    bool called = false;
    bool mentioned = false;
    bool under_review = false;
    float cull_distance = 0;
    float priority = 1;
    /// Ticks between two captures while it is awake.
    Tick period = 1;
    /// The last tick that was sent without it.
    Tick spawned_after = 0;
    /// A player who has lost it steers it up to this tick.
    Tick steered_until = 0;
    Room room = 0;
    std::uint32_t group = 0;
};

/// In the order of their lanes.
inline constexpr std::array replicated_links{&ActorRecord::owner_actor, &ActorRecord::instigator,
                                             &ActorRecord::attached_to};

}  // namespace throng::detail
