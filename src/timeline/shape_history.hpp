#pragma once

#include "timeline/hit_test.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// Where the hit shapes of one type's actors were at the end of each of the last ticks.
class ShapeHistory {
public:
    /// A moment as a client shows it: between two ticks that it had samples of.
    struct Moment {
        double time;
        Tick before;
        Tick after;
    };

    ShapeHistory(Pool& pool, Tick depth) : pool_(&pool), frames_(depth) {}

    /// The world must be frozen.
    void record(WorldState& world);

    /// The first tick of a living actor; nothing if it has yet to be recorded.
    std::optional<Tick> born(Pool::Place place) const;
    /// These are for an actor that has been recorded.
    bool may_be_hit(Pool::Place place, const HitTest& test, double margin) const;
    void test(Pool::Place place, const Moment& moment, double margin, HitTest& test) const;

private:
    struct Pose {
        Point origin;
        std::uint8_t cuts;
    };
    struct Frame {
        std::vector<Pose> poses;
        /// By place, and then by shape.
        std::vector<HitShape> shapes;
    };
    struct Lifetime {
        Life life = never_lived;
        Tick born = 0;
        /// Around all that it has been since the frames last came round, and since the time before.
        Bounds recent;
        Bounds whole;
    };

    void record(WorldState& world, Pool::Place place, Frame& frame);
    const Frame& frame_at(Tick tick) const { return frames_[tick % frames_.size()]; }

    Pool* pool_;
    Tick newest_ = 0;
    std::vector<Frame> frames_;
    std::vector<Lifetime> lifetimes_;
};

}  // namespace throng::detail
