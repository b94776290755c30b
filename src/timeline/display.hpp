#pragma once

#include "replication/follower.hpp"
#include "timeline/keys.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// What a client draws of the interpolated fields: poses between the server's samples or between predicted
/// ticks. Where a pose would jump for any cause but a teleport, the difference fades out. It writes no
/// member.
class Display {
public:
    /// The moment that is drawn.
    struct Frame {
        Time now{};
        double view = 0;
        double predicted = 0;
    };

    Display(WorldState& world, Duration smoothing);

    void set_periods(const std::array<Tick, 3>& periods) { periods_ = periods; }
    void set_frame(const Frame& frame) { frame_ = frame; }
    const Frame& frame() const { return frame_; }
    /// How far the view time must get beyond the newest tick for every pose to come to rest.
    Tick reach() const { return reach_; }

    void follow(FoundActor actor, const Sample& sample);

    /// Takes the members of a predicted actor as its pose at a tick, in place of any from that tick on.
    void note_prediction(FoundActor actor, Tick tick);
    /// Put a change to the actor's predictions, or to whether it has any, between these.
    void before_jump(FoundActor actor);
    void after_jump(FoundActor actor);
    /// In place of `after_jump`, when the predictions were made again from a tick on.
    void after_replay(FoundActor actor, Tick base);

    /// Null if the field is shown as its member is. The numbers last until the next call.
    const double* shown(FoundActor actor, std::uint32_t field);
    double time_of(FoundActor actor);

private:
    /// How a pose goes through time.
    struct Pace {
        /// Ticks between two samples, and of those the actor's own.
        Tick interval = 1;
        Tick own_period = 1;
        /// Its lag when the interval last changed, and the view time then.
        double former_lag = 0;
        double changed_at = 0;
        bool extrapolates = false;
    };

    struct Trail {
        Keys samples;
        Keys predictions;
        Pace pace;
        /// What is fading out: since when, and between which teleports. Before a jump it holds the pose.
        std::vector<double> offset;
        std::optional<Time> offset_at;
        std::uint8_t offset_cuts = 0;
        bool is_held = false;
        /// The tick of the last teleport that was predicted.
        std::optional<Tick> cut_at;
    };

    Trail& trail_of(FoundActor actor);
    double lag_of(const Pace& pace) const;
    double reach_of(const Pace& pace) const;
    Tick interval_for(FoundActor actor, const Sample& sample, Tick own_period) const;
    void set_interval(Trail& trail, Tick interval, Detail detail);
    void read_members(FoundActor actor);
    void read_sample(FoundActor actor, const Trail& trail, const Sample& sample);
    void add_sample(Trail& trail, const Sample& sample);
    std::optional<std::uint8_t> find_pose(FoundActor actor, const Trail& trail);
    std::optional<std::uint8_t> find_smoothed_pose(FoundActor actor, const Trail& trail);

    WorldState& world_;
    Duration smoothing_;
    std::array<Tick, 3> periods_{1, 1, 1};
    Frame frame_;
    Tick reach_ = 1;
    /// By type and place.
    std::vector<std::vector<Trail>> trails_;
    /// Each has room for the numbers of any type.
    std::vector<double> pose_;
    std::vector<double> incoming_;
    std::vector<double> other_;
    std::vector<double> spare_;
};

}  // namespace throng::detail
