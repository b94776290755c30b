#pragma once

#include "bench/soak/binding.hpp"

namespace throng::bench::soak {

/// A set of visits, a bit each. A visit is one `Client`, so a player who resumes starts another.
using Visits = std::uint64_t;
inline constexpr Visits everybody = ~Visits{0};
/// Stands for whoever may join next, with no team, room or viewpoint. What it may see is public.
inline constexpr Visits stranger = Visits{1} << 63;
inline constexpr std::size_t max_visits = 63;

/// An actor as it was from the end of a tick on. The word of a list or a map names its `Model::contents`.
struct Version {
    Tick tick = 0;
    Words words{};
    Gates gates;
};

/// Who gets an actor. Where the documents leave room, as in a grace period, `may` is more than `sure`.
struct Access {
    Visits may = 0;
    Visits sure = 0;
    Visits owner = 0;
    /// Those for whom a field's conditions surely hold.
    std::array<Visits, max_fields> open{};

    friend bool operator==(const Access&, const Access&) = default;
};

/// Who passes an actor's tests in one tick, and those of all that it follows.
struct Sight {
    /// The tests that hide at once.
    Visits admitted = everybody;
    /// Distance and line of sight.
    Visits maybe_near = everybody;
    Visits surely_near = everybody;
};

struct Record;

struct Group {
    Tick formed = 0;
    std::vector<Record*> members;
};

/// All that the model knows of one actor.
struct Record {
    enum class Life : std::uint8_t {
        alive,
        tearing,  ///< Its last state has yet to be sent.
        dying,    ///< The calls of its last tick have yet to be sent.
        torn,
        dead
    };

    std::size_t id = 0;
    const TypePlan* type = nullptr;
    const Binding* binding = nullptr;
    Handle handle;
    Life life = Life::alive;
    Tick born = 0;
    /// 0 for never.
    Tick expires = 0;
    std::size_t level = 0;
    bool persistent = false;
    bool temporary = false;
    bool placed = false;
    /// Nothing at all was done to it since the level placed it.
    bool pristine = false;
    bool walks = false;

    /// Links lead to older actors only, so there is no cycle, and records can be judged in order.
    Record* owner_actor = nullptr;
    Record* attached_to = nullptr;
    bool is_child = false;
    PlayerId own_player;
    Handle instigator;
    Tick handed_over = 0;
    Group* group = nullptr;

    Role role = Role::simulated_proxy;
    Relevancy relevancy = Relevancy::usual;
    float cull_distance = 0;
    Room room = 0;

    bool dormant = false;
    bool rated = false;
    bool forced = true;
    /// Its values on a client may be older than their tick says.
    bool was_lazy = false;
    /// The last tick in which it fell asleep, woke or changed its rate.
    Tick paced = 0;

    Version now;
    bool changed = true;
    std::vector<Version> versions;
    /// The oldest version that the server may still be sending.
    std::size_t settled = 0;

    Sight sight;
    Access access;
    /// Each `Access` that it has had, with its first tick.
    std::vector<std::pair<Tick, Access>> accesses;
    /// Those who held it at some time at which a field was not surely open to them.
    std::array<Visits, max_fields> ever_closed{};
    /// Those who must end up with a copy of their own, and the level in which they got it.
    Visits heirs = 0;
    std::size_t torn_in = 0;
    /// For each visit, the tick from which the grace for distance and sight is over.
    std::array<Tick, max_visits + 1> grace_ends{};
    Tick everybodys_grace_ends = 0;

    bool is_alive() const { return life == Life::alive; }
    PlayerId owner() const {
        const Record* top = this;
        while (top->owner_actor) top = top->owner_actor;
        return top->own_player;
    }
    Record* parent() const { return is_child ? owner_actor : attached_to; }

    /// The newest version from no later than a tick, or else the first.
    std::size_t version_at(Tick tick) const;
    /// Who had something at all times from the end of a tick on, and who may have held it at any.
    Access throughout(Tick since) const;
};

}  // namespace throng::bench::soak
