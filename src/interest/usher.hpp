#pragma once

#include "interest/viewer.hpp"

namespace throng::detail {

/// Works out which of the actors that are not open each viewer holds. It looks only at what changed, at what
/// the game's filters decide, and in turns at what distance and line of sight do. Since it asks the game, it
/// runs on the caller's thread, with the world frozen.
class Usher {
public:
    Usher(WorldState& world, const Snapshot& snapshot, const TierPlan& plan)
        : world_(world), snapshot_(snapshot), plan_(plan) {}

    /// `period` is the ticks between two looks around.
    void begin_tick(Tick period);
    /// Without that, only the players whom the world's reviews or changes of ownership name need `update`.
    bool concerns_all() const { return concerns_all_; }

    /// `changes` are those of the viewer's own actors.
    void update(Viewer& viewer, std::span<const Ownership::Change> changes);

private:
    /// An actor that distance or line of sight decide on.
    struct Landmark {
        Handle actor;
        Point point;
        /// Squared; infinite if it has no cull distance of its own.
        float range;
        /// Nothing else has a say.
        bool by_range_alone;
    };

    void add_landmark(FoundActor actor);
    void look_at_all(Viewer& viewer);
    void look_around(Viewer& viewer);

    void reconsider(Viewer& viewer, Handle handle, bool was_shared = false);
    void keep(Viewer& viewer, FoundActor actor, bool in_sight);
    bool forget(Viewer& viewer, Handle handle) const;
    void take_out_of_view(Viewer& viewer, FoundActor actor, std::initializer_list<Band> bands) const;

    WorldState& world_;
    const Snapshot& snapshot_;
    const TierPlan& plan_;
    Tick period_ = 1;
    Tick grace_ = 1;
    bool concerns_all_ = false;
    std::vector<Handle> polled_;
    std::vector<Landmark> landmarks_;
    std::vector<Handle> unseen_;
    Onlooker onlooker_;
};

}  // namespace throng::detail
