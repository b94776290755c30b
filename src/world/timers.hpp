#pragma once

#include <map>
#include <memory>
#include <set>

#include "world/actor_store.hpp"

namespace throng::detail {

/// The timers of one world. Their clock moves a tick at a time, so they are as repeatable as the steps.
class Timers {
public:
    using Action = std::function<void()>;

    TimerId add(Handle actor, Duration delay, Action action, TimerOptions options);
    void remove(TimerId id);
    void remove_all_of(Handle actor);
    void rename(Handle former, Handle actor);
    /// Lets an actor's timers that waited for another role try again.
    void retry_all_of(Handle actor);

    /// Zero for `none`, and else at least a nanosecond, also for a timer that has run.
    Duration time_left(TimerId id) const;

    void advance(Duration tick_length);
    /// The next timer that is due and may run, or null.
    std::shared_ptr<const Action> take_due(ActorStore& actors);

private:
    struct Timer {
        Handle actor;
        Duration due;
        Duration interval;
        TimerOptions options;
        std::shared_ptr<const Action> action;
    };

    /// Never in the tick that is running, so that a timer cannot keep it from ending.
    Duration not_before_next_tick(Duration due) const { return std::max(due, now_ + slack_ + Duration{1}); }

    Duration now_{};
    /// Ticks are a whole number of nanoseconds, so thirty of them may fall just short of a second.
    Duration slack_{};
    std::uint64_t last_id_ = 0;
    std::map<TimerId, Timer> timers_;
    std::set<std::pair<Duration, TimerId>> queue_;
    std::set<std::pair<Handle, TimerId>> by_actor_;
};

/// Whether an actor of this role runs a step or a timer.
constexpr bool runs(Role role, bool marked_simulated) {
    return role >= (marked_simulated ? Role::simulated_proxy : Role::autonomous_proxy);
}

}  // namespace throng::detail
