#include "world/schedule.hpp"

#include <utility>

namespace throng::detail {

void Schedule::add(std::uint32_t row) {
    if (row >= periods_.size()) periods_.resize(std::size_t{row} + 1);
    for (BitSet* const rows : {&regular_, &slow_, &once_, &due_}) rows->grow(periods_.size());
    set_period(row, 1);
}

void Schedule::set_period(std::uint32_t row, Tick period) {
    periods_[row] = period;
    regular_.set(row, period == 1);
    slow_.set(row, period > 1);
    capture_once(row);
}

void Schedule::hurry(std::uint32_t row) {
    capture_once(row);
    hurrying_.push_back(row);
}

void Schedule::begin_capture(Tick now, Tick previous) {
    hurried_.swap(hurrying_);
    hurrying_.clear();
    std::ranges::sort(hurried_);
    if (due_is_regular_ && !any_once_) return;

    due_is_regular_ = !std::exchange(any_once_, false) && slow_.next(0) == BitSet::none;
    std::swap(due_, once_);
    once_.clear();
    due_.insert_all(regular_);
    slow_.for_each([&](std::uint32_t row) {
        if (has_turn(periods_[row], now, previous)) due_.insert(row);
    });
}

}  // namespace throng::detail
