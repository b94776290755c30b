#pragma once

#include "world/actor_store.hpp"

namespace throng::detail {

struct WorldState;

/// The actors and players for which it must be worked out again, at the end of the tick, who holds what.
class Reviews {
public:
    /// An actor that any viewer may have gained or lost. What concerns only owners is in `Ownership`.
    struct Change {
        Handle actor;
        /// Viewers may hold it who have no record of that.
        bool was_shared;
    };

    void add(FoundActor actor) {
        if (!std::exchange(actor.record().under_review, true)) actors_.push_back(actor.handle());
    }
    void add(PlayerId player) { players_.push_back(player); }
    void add_death(FoundActor actor);

    /// Gives those actors, and all that follow them, their new exposure.
    void conclude(WorldState& world);
    void clear();

    std::span<const Change> changes() const { return changes_; }
    /// The placed actors that have just ceased to be as the level has them.
    std::span<const Handle> altered() const { return altered_; }
    /// After `conclude`, without repeats.
    std::span<const PlayerId> players() const { return players_; }

private:
    void expose(WorldState& world, FoundActor actor);

    std::vector<Handle> actors_;
    std::vector<PlayerId> players_;
    std::vector<Change> changes_;
    std::vector<Handle> altered_;
};

}  // namespace throng::detail
