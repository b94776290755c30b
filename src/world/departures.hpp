#pragma once

#include "world/sight.hpp"

namespace throng::detail {

/// The last state of each actor that stopped replicating in this tick while a call was on its way to it.
class Departures {
public:
    struct Departure {
        Handle handle;
        PlayerId owner;
        bool torn_off = false;
        bool temporary = false;
        /// No view need have had it, since it is new or was placed.
        bool unranked = false;
        Duration life_span{};
        /// The actor whose child it is, if that is torn off too.
        Handle torn_parent;
        /// Everybody may hold it. Otherwise it has a run of sights.
        bool is_shared = false;
        std::size_t first_sight = 0;
        std::size_t sight_count = 0;
        std::size_t first_lane = 0;
    };

    /// The world must be frozen.
    void add(WorldState& world, FoundActor actor);
    /// Makes `find` work.
    void sort();
    void clear();

    /// Null for an actor that has not departed.
    const Departure* find(Handle actor) const;
    Sight sight(const Departure& departure, PlayerId player) const;
    Row last_state(const Departure& departure, const TypeInfo& type, bool for_owner) const;

private:
    std::vector<Departure> departures_;
    /// Of those from whom it is not hidden, in the order of the players.
    std::vector<std::pair<PlayerId, Sight>> sights_;
    std::vector<std::uint32_t> lanes_;
    std::vector<bool> adjusted_;
};

}  // namespace throng::detail
