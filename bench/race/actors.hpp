#pragma once

// Everything moves along x in one of a few lanes. Only a teleport changes the lane, so a y between two lanes
// is a teleport that was smoothed.

#include <throng/world/describe.hpp>
#include <throng/world/world.hpp>

namespace throng::bench::race {

struct Place {
    float x = 0;
    float y = 0;

    friend bool operator==(const Place&, const Place&) = default;
};

}  // namespace throng::bench::race

template <>
struct throng::Shape<throng::bench::race::Place>
    : VectorShape<&bench::race::Place::x, &bench::race::Place::y> {};

namespace throng::bench::race {

inline constexpr float track_end = 20;
inline constexpr float lane_width = 16;
inline constexpr int lanes = 2;
inline constexpr Quantize fine = quantize(-64, 64, 1.0 / 128);
inline constexpr Quantize coarse = quantize(-64, 64, 0.5);

struct Pad {
    /// Its place among all inputs of the race; 0 in a stand-in that repeats none.
    std::uint32_t serial = 0;
    int throttle = 0;
    bool fire = false;

    static constexpr auto replication() {
        return describe<Pad>("Pad", field<&Pad::serial>("serial"),
                             field<&Pad::throttle>("throttle", range(-1, 1)),
                             field<&Pad::fire>("fire", one_shot));
    }
};

/// The context of a world.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    virtual void took_input(Handle runner, const Pad& pad, Step step) = 0;
    virtual void shot_appeared(Handle shot, std::uint32_t serial) = 0;
};

struct Body : Actor {
    Place place;
    float speed = 0;
    Tick teleported_in = 0;

    /// To the next lane.
    void teleport(float x, Tick tick);
    /// Slows down and moves on. The end of a lane is a portal, so clients predict teleports too.
    void roll(Step step);

    static constexpr auto replication() {
        return describe<Body>(
            "Body", field<&Body::place>("place", fine, location, interpolated, predicted, background(coarse)),
            field<&Body::speed>("speed", fine, predicted), each_tick<&Body::roll>);
    }
};

struct Runner : Body {
    /// Only the server changes it, so a predicted runner is shown at two times at once.
    float bruise = 0;

    void steer(const Pad& pad, Step step);

    static constexpr auto replication() {
        return describe<Runner>("Runner", inherit<Body>, field<&Runner::bruise>("bruise", fine, interpolated),
                                each_tick<&Runner::steer>);
    }
};

struct Ball : Body {
    void take_kicks(Step step);

    static constexpr auto replication() {
        return describe<Ball>("Ball", inherit<Body>, ActorOptions{.predicted = true},
                              each_tick<&Ball::take_kicks>);
    }
};

struct Shot : Actor {
    /// That of the input which fired it.
    std::uint32_t serial = 0;
    Place place;
    /// Ticks left to fly. With none, it ends in the tick of its spawn.
    int fuse = 0;

    void appear() const;
    void fly(Step step);

    static constexpr auto replication() {
        return describe<Shot>("Shot", field<&Shot::serial>("serial"),
                              field<&Shot::place>("place", fine, location, interpolated, predicted),
                              field<&Shot::fuse>("fuse", range(0, 31), predicted),
                              when_spawned<&Shot::appear>, each_tick<&Shot::fly>);
    }
};

}  // namespace throng::bench::race
