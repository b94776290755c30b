#include "timeline/lead_clock.hpp"

#include <utility>

namespace throng::detail {
namespace {

/// Above each of these losses an input is sent a tick earlier, so that one more of its packets may be lost.
constexpr std::array loss_steps{0.005, 0.03, 0.15};
/// Inputs that leave together are as late as the first of them, unless that comes of a stall.
constexpr Duration longest_frame = 120ms;
constexpr Duration need_span = 2s;
/// A need that falls by more than this comes of a stall of the server's, and makes all earlier ones void.
constexpr Duration need_break = 500ms;
/// How far it may get beyond its usual lead while the server is silent.
constexpr Duration most_overrun = 500ms;
constexpr Duration::rep most_ticks_at_once = 8;
constexpr double gentle_change = 0.05;

}  // namespace

bool LeadClock::advance(Time now, const Server& server) {
    const bool starts = !moment_;
    const Duration frame = starts ? Duration{} : std::max(now - now_, Duration{});
    now_ = now;
    loss_ += (server.loss - loss_) * std::min(ticks_in(frame, server.loss > loss_ ? 1s : 4s), 1.0);
    if (starts) {
        // Half a tick off, so that an update which comes once a tick always finds one due.
        aim_at(server.arrival_offset + server.round_trip + (wanted_slack() + 1) * tick_length_ +
                   tick_length_ / 2,
               now);
    }
    const Duration wanted =
        now.time_since_epoch() + std::max(needed_before_, needed_.value_or(needed_before_));
    const Duration steady = moment_.value_or(wanted) + frame;
    const Duration most_lead = std::min<Duration>(server.round_trip + 5 * tick_length_ + most_overrun,
                                                  (std::ssize(offsets_) - most_ticks_at_once) * tick_length_);
    const Duration next =
        std::min(steady + change_over(frame, wanted - steady), server.newest * tick_length_ + most_lead);
    moment_ = std::max(next, moment_.value_or(tick_ * tick_length_));

    const bool skips = starts || due_tick() - tick_ > std::max(most_ticks_at_once, need_break / tick_length_);
    if (skips) tick_ = static_cast<Tick>(std::max<Duration::rep>(due_tick() - 1, tick_));
    sent_ = tick_;
    return skips;
}

std::int32_t LeadClock::wanted_slack() const {
    return 1 + static_cast<std::int32_t>(
                   std::ranges::count_if(loss_steps, [this](double step) { return loss_ > step; }));
}

/// Gentle while inputs arrive in time and the lead is not far too long.
Duration LeadClock::change_over(Duration frame, Duration behind) const {
    if (behind > need_break) return behind;
    const double ticks = ticks_in(behind, tick_length_);
    double change = gentle_change * std::clamp(2 * ticks, -1.0, 1.0);
    change += std::clamp((ticks - wanted_slack()) / 4, 0.0, 1.0);
    if (-behind > need_break / 2) change = -0.5;
    const Duration most = std::chrono::abs(behind);
    return std::clamp(scaled(frame, change), -most, most);
}

bool LeadClock::take_tick() {
    if (!moment_ || due_tick() <= tick_) return false;
    ++tick_;
    offsets_[tick_ % offsets_.size()] = {
        tick_, *moment_ - now_.time_since_epoch() +
                   std::min(tick_ - sent_ - 1, whole_ticks_in(longest_frame, tick_length_)) * tick_length_};
    return true;
}

double LeadClock::fraction() const {
    return moment_ ? std::clamp(ticks_in(*moment_ - tick_ * tick_length_, tick_length_), 0.0, 1.0) : 1;
}

void LeadClock::aim_at(Duration offset, Time now) {
    needed_.reset();
    needed_before_ = offset;
    span_began_ = now;
}

void LeadClock::hear(Tick tick, std::int32_t slack, Time now) {
    const Stamp& stamp = offsets_[tick % offsets_.size()];
    if (!moment_ || stamp.tick != tick) return;
    const Duration need = stamp.offset + (Duration::rep{wanted_slack()} - slack) * tick_length_;
    if (need < std::max(needed_before_, needed_.value_or(need)) - need_break) return aim_at(need, now);
    if (needed_ && now - span_began_ >= need_span) aim_at(*needed_, now);
    needed_ = std::max(need, needed_.value_or(need));
}

}  // namespace throng::detail
