#pragma once

#include <optional>
#include <vector>

#include "timeline/ticks.hpp"

namespace throng::detail {

/// Says which ticks a client predicts: so far ahead of the server that each input arrives a tick before it is
/// needed, or on a lossy link early enough for its repeats. Each report of the server's gives the offset that
/// would have done that, whatever the clock has done since, so the round trip cannot make it swing. It
/// follows the greatest of the last few seconds.
class LeadClock {
public:
    /// What the clock must know of the server in each update.
    struct Server {
        Tick newest;
        Duration arrival_offset;
        Duration round_trip;
        /// The share of the client's packets that it does not get.
        double loss;
    };

    explicit LeadClock(Duration tick_length)
        : tick_length_(tick_length), offsets_(log_capacity(tick_length)) {}

    /// Moves on. True if it has started or has left ticks out, so that `tick` does not follow the last.
    bool advance(Time now, const Server& server);
    /// Until the next `advance`, which starts it afresh.
    void stop() { moment_.reset(); }
    bool running() const { return moment_.has_value(); }

    /// Makes the next tick the current one, if it is due.
    bool take_tick();
    Tick tick() const { return tick_; }
    /// How far it is to the next.
    double fraction() const;

    /// The input for a tick reached the server so many ticks before it was needed.
    void hear(Tick tick, std::int32_t slack, Time now);

private:
    struct Stamp {
        Tick tick = 0;
        Duration offset{};
    };

    std::int32_t wanted_slack() const;
    void aim_at(Duration offset, Time now);
    Duration change_over(Duration frame, Duration behind) const;
    Duration::rep due_tick() const { return moment_.value_or(Duration{}) / tick_length_; }

    Duration tick_length_;
    /// On the server's timeline.
    std::optional<Duration> moment_;
    Time now_{};
    Tick tick_ = 0;
    /// The last tick before this update.
    Tick sent_ = 0;
    double loss_ = 0;
    /// By tick: how far the moment was ahead of the client's own clock.
    std::vector<Stamp> offsets_;
    /// The greatest offset that was needed in this span of time, and in the one before.
    std::optional<Duration> needed_;
    Duration needed_before_{};
    Time span_began_{};
};

}  // namespace throng::detail
