#pragma once

#include <optional>

#include "timeline/ticks.hpp"

namespace throng::detail {

/// The moment at which a client shows the world: so far behind the ticks as they arrive that the next sample
/// is nearly always there. It changes its speed to get there, and never runs backwards.
class ViewClock {
public:
    explicit ViewClock(Duration tick_length) : tick_length_(tick_length) {}

    /// Give it the newest tick that is known, in each update.
    void hear(Tick newest, Time now);
    /// It stops `reach` ticks beyond the newest, since a server that is silent may have stalled.
    void advance(Time now, Tick reach);

    double ticks() const { return shown_ ? ticks_in(*shown_, tick_length_) : 0; }
    /// Add it to a moment of the client's to get the server's moment that then arrives.
    Duration arrival_offset() const { return offset_; }
    Duration delay() const;

private:
    void note_gap(Tick gap, Time now);

    Duration tick_length_;
    Tick newest_ = 0;
    Tick last_gap_ = 0;
    Time heard_at_{};
    Duration offset_{};
    Duration deviation_{};
    /// Until then, one more tick of delay lets a lost sample be bridged.
    std::optional<Time> lossy_until_;
    std::optional<Duration> shown_;
    Time advanced_at_{};
};

}  // namespace throng::detail
