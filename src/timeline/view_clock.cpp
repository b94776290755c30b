#include "timeline/view_clock.hpp"

#include <utility>

namespace throng::detail {
namespace {

/// The mean arrival forgets over about this long, and the view closes a gap over about this long.
constexpr Duration view_memory = 500ms;
constexpr Duration jitter_memory = 2s;
constexpr Duration loss_memory = 10s;
/// A larger change is a stall or another path, and not jitter.
constexpr Duration most_jitter = 100ms;
constexpr Duration arrival_break = 500ms;
/// A view that is further behind jumps.
constexpr Duration most_behind = 250ms;

double share_of(Duration part, Duration whole) {
    return std::min(ticks_in(part, whole), 1.0);
}

}  // namespace

void ViewClock::hear(Tick newest, Time now) {
    if (newest <= newest_) return;
    const Duration error = newest * tick_length_ - now.time_since_epoch() - offset_;
    const Duration pause = std::max(now - std::exchange(heard_at_, now), Duration{});
    const Tick before = std::exchange(newest_, newest);
    if (before == 0 || std::chrono::abs(error) > arrival_break) {
        offset_ += error;
        return;
    }
    offset_ += scaled(error, share_of(pause, view_memory));
    const Duration spread = std::min(std::chrono::abs(error), most_jitter);
    deviation_ += scaled(spread - deviation_, share_of(std::min(pause, tick_length_), jitter_memory));
    note_gap(newest - before, now);
}

/// An idle world sends nothing either, so only a short gap in a steady flow counts as a loss.
void ViewClock::note_gap(Tick gap, Time now) {
    if (std::exchange(last_gap_, gap) == 1 && gap == 2) lossy_until_ = now + loss_memory;
    if (lossy_until_ && now > *lossy_until_) lossy_until_.reset();
}

Duration ViewClock::delay() const {
    // Two and a half mean deviations cover all of an even spread, and 98% of a normal one.
    return (lossy_until_ ? 2 : 1) * tick_length_ + tick_length_ / 4 + scaled(deviation_, 2.5);
}

void ViewClock::advance(Time now, Tick reach) {
    if (newest_ == 0) return;
    const Duration frame = shown_ ? std::max(now - advanced_at_, Duration{}) : Duration{};
    advanced_at_ = now;
    const Duration end = (Duration::rep{newest_} + reach) * tick_length_;
    const Duration wanted = now.time_since_epoch() + offset_ - delay();
    if (!shown_) shown_ = std::min(wanted, end);
    const Duration behind = wanted - (*shown_ + frame);
    const Duration change = behind > most_behind
                                ? behind
                                : std::max(scaled(behind, share_of(frame, view_memory)), -frame * 9 / 10);
    shown_ = std::max(*shown_, std::min(*shown_ + frame + change, end));
}

}  // namespace throng::detail
