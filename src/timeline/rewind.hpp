#pragma once

#include "interest/viewer.hpp"
#include "timeline/inputs.hpp"
#include "timeline/shape_history.hpp"

namespace throng::detail {

/// Tests rays on the server against the world as it is, or as one client was shown it.
class Rewind {
public:
    /// What a client says that it was shown.
    struct Claim {
        Views views;
        /// Ticks for which the server has held the input. The limit counts from its arrival.
        Tick waited = 0;
    };

    Rewind(WorldState& world, const Snapshot& snapshot, const TierPlan& plan, Duration limit);

    /// Do it at the end of each tick.
    void record();

    /// As of the last tick that was recorded.
    std::optional<Hit> trace(const Ray& ray);
    /// Each target is tested no further back than its tier allows.
    std::optional<Hit> trace(const Ray& ray, const Viewer& viewer, const Claim& claim);
    /// Whether a view time needs no clamping for an actor at the full rate.
    bool reaches(const Claim& claim) const;

private:
    /// How a client gets an actor: at the ticks that, with the phase, are multiples of the period.
    struct Sighting {
        Tier tier = Tier::foreground;
        Tick period = 1;
        std::uint32_t phase = 0;
        /// When it entered the tier, if that is known.
        Tick since = 0;
    };

    std::optional<Sighting> sighting_of(const Viewer& viewer, FoundActor actor) const;
    std::optional<Sighting> far_sighting_of(const Viewer& viewer, FoundActor actor) const;
    Tick period_of(Tier tier) const;
    void test_as_seen(FoundActor actor, const Sighting& sighting, double view, double limit,
                      HitTest& test) const;
    double limit_of(const Claim& claim) const;

    WorldState& world_;
    const Snapshot& snapshot_;
    const TierPlan& plan_;
    double limit_;
    Tick recorded_ = 0;
    /// By type; without frames for one that has no shapes.
    std::vector<ShapeHistory> histories_;
};

}  // namespace throng::detail
