#pragma once

#include <throng/base/time.hpp>

#include "base/bit_set.hpp"

namespace throng::detail {

/// Says which rows of a type are captured in a tick. A row that is not keeps its lanes, and so costs nothing.
class Schedule {
public:
    static constexpr Tick never = 0;

    /// A new actor, which is captured in every tick.
    void add(std::uint32_t row);
    void remove(std::uint32_t row) { set_period(row, never); }

    /// The row is also captured in the next tick.
    void set_period(std::uint32_t row, Tick period);
    void capture_once(std::uint32_t row) {
        once_.insert(row);
        any_once_ = true;
    }
    /// The same, and it is then sent out of turn.
    void hurry(std::uint32_t row);

    bool is_due(std::uint32_t row, Tick now, Tick previous) const {
        return once_.contains(row) || has_turn(periods_[row], now, previous);
    }

    bool is_awake(std::uint32_t row) const { return periods_[row] != never; }
    bool any_awake_in(std::uint32_t first, std::uint32_t last) const {
        return regular_.any_in(first, last) || slow_.any_in(first, last);
    }

    /// Works out `due` and `hurried` for a capture.
    void begin_capture(Tick now, Tick previous);
    const BitSet& due() const { return due_; }
    /// The rows that are due in every tick.
    const BitSet& regular() const { return regular_; }
    bool only_regular_are_due() const { return due_is_regular_; }
    std::span<const std::uint32_t> hurried() const { return hurried_; }
    bool is_hurried(std::uint32_t row) const { return std::ranges::binary_search(hurried_, row); }

private:
    /// Rows of one period share their turns, so that their blocks rest in between.
    static bool has_turn(Tick period, Tick now, Tick previous) {
        return period != never && now / period != previous / period;
    }

    std::vector<Tick> periods_;
    BitSet regular_;
    BitSet slow_;
    BitSet once_;
    BitSet due_;
    bool any_once_ = false;
    /// While the regular rows are all that is due, a tick takes no work here, however many sleep.
    bool due_is_regular_ = false;
    std::vector<std::uint32_t> hurrying_;
    std::vector<std::uint32_t> hurried_;
};

}  // namespace throng::detail
