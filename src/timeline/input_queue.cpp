#include "timeline/input_queue.hpp"

#include <utility>

namespace throng::detail {
namespace {

constexpr Tick most_presses_in_a_row = 4;

}  // namespace

InputQueue::InputQueue(Handle actor, const TypeInfo& type, Duration tick_length)
    : actor_(actor),
      type_(&type),
      tick_length_(tick_length),
      ring_(type, max_inputs),
      last_(input_width(type)) {
    make_neutral(type, last_);
    running_ = ran_ = last_;
}

void InputQueue::store(Tick tick, Row input, Tick next, InputStats& stats) {
    if (first_ == 0) first_ = tick;
    newest_ = tick;
    ++stats.arrived;
    ring_.put(tick, input);
    waits_[tick % waits_.size()] = static_cast<std::uint8_t>(ticks_before(tick, next));
    if (tick >= next) return;
    ++stats.late;
    // It is still a better guess than the one before it, and keeps a player moving whose lead is too short.
    note(input);
    if (is_press(tick)) postpone(tick, input);
}

void InputQueue::forget_waiting(Tick now, InputStats& stats) {
    stats.dropped += waiting(now);
    ring_ = {*type_, max_inputs};
    overdue_.clear();
    newest_ = std::min(newest_, now);
}

/// A one-shot that is set tick after tick is being held. With one step a tick, a queue of those would never
/// drain.
bool InputQueue::is_press(Tick tick) const {
    const auto presses_at = [this](Tick at) {
        const std::optional<Row> input = ring_.find(at);
        return input && presses_one_shot(*type_, *input);
    };
    Tick run = 0;
    while (run <= most_presses_in_a_row && presses_at(tick - run)) ++run;
    return run > 0 && run <= most_presses_in_a_row;
}

void InputQueue::note(Row input) {
    std::ranges::copy(input, last_.begin());
    missing_ = 0;
}

void InputQueue::postpone(Tick tick, Row input) {
    overdue_.push_back(tick);
    overdue_.insert(overdue_.end(), input.begin(), input.end());
}

InputQueue::Turn InputQueue::take(Tick tick, InputStats& stats) {
    running_.swap(ran_);
    while (!overdue_.empty() && (tick - overdue_.front()) * tick_length_ > 2 * input_life) {
        take_overdue();
        ++stats.dropped;
    }
    const std::optional<Row> due = ring_.find(tick);
    if (due) note(*due);
    if (!overdue_.empty()) {
        // A press runs with its own aim, in place of this tick's input, whose press then has to wait in turn.
        if (due && is_press(tick)) postpone(tick, *due);
        return take_overdue();
    }
    if (!due) return stand_in(tick, stats);
    running_ = last_;
    return {running_, tick, false, waits_[tick % waits_.size()]};
}

InputQueue::Turn InputQueue::take_overdue() {
    const Tick tick = overdue_.front();
    const auto end = overdue_.begin() + 1 + std::ssize(running_);
    std::copy(overdue_.begin() + 1, end, running_.begin());
    overdue_.erase(overdue_.begin(), end);
    return {running_, tick, false};
}

InputQueue::Turn InputQueue::stand_in(Tick tick, InputStats& stats) {
    ++stats.stand_ins;
    running_ = last_;
    make_stand_in(*type_, missing_++ * tick_length_, running_);
    return {running_, tick, true};
}

InputQueue::Turn InputQueue::take_instead(Tick tick, InputStats& stats) {
    ++stats.dropped;
    last_ = ran_;
    if (std::exchange(invalid_at_, tick) + 1 != tick) invalid_since_ = tick;
    missing_ = tick - invalid_since_;
    return stand_in(tick, stats);
}

Tick InputQueue::settled(Tick now) const {
    if (!overdue_.empty()) return overdue_.front() - 1;
    return std::clamp(newest_, ticks_before(now, whole_ticks_in(input_life, tick_length_)), now);
}

std::size_t InputQueue::waiting(Tick now) const {
    std::size_t count = overdue_.size() / (last_.size() + 1);
    for (Tick tick = newest_; tick > now; --tick) count += ring_.find(tick) ? 1 : 0;
    return count;
}

}  // namespace throng::detail
