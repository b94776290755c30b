#pragma once

// An input as both sides keep it: the lanes of its type, and then two for how far behind its tick the player
// was shown predicted actors, and the rest.

#include "timeline/ticks.hpp"
#include "world/catalog.hpp"

namespace throng::detail {

/// The most inputs in a section, and how far ahead the server takes them.
inline constexpr Tick max_inputs = 64;
/// An input that is later than this is thrown away.
inline constexpr Duration input_life = 1s;

inline constexpr Lane view_lane{.max = 0xffff};
inline constexpr double view_steps_a_tick = 64;

inline std::size_t input_width(const TypeInfo& type) {
    return type.input_lanes.size() + 2;
}

inline Row without_view(Row input) {
    return input.first(input.size() - 2);
}

/// Two moments that a client draws, in ticks.
struct Views {
    double predicted = 0;
    double others = 0;
};

inline void put_views(const Views& views, Tick tick, std::span<std::uint32_t> input) {
    const auto lag_of = [tick](double view) {
        return static_cast<std::uint32_t>(
            std::lround(std::clamp<double>((tick - view) * view_steps_a_tick, 0, view_lane.max)));
    };
    input[input.size() - 2] = lag_of(views.predicted);
    input.back() = lag_of(views.others);
}

inline Views views_of(Row input, Tick tick) {
    return {tick - input[input.size() - 2] / view_steps_a_tick, tick - input.back() / view_steps_a_tick};
}

/// A default input, with no lag.
inline void make_neutral(const TypeInfo& type, std::span<std::uint32_t> input) {
    std::ranges::copy(type.table.input_step.neutral, input.begin());
    std::ranges::fill(input.last(2), 0);
}

inline bool presses_one_shot(const TypeInfo& type, Row input) {
    const InputStepTable& table = type.table.input_step;
    for (std::size_t lane = 0; lane < table.habits.size(); ++lane) {
        if (table.habits[lane] == Habit::one_shot && input[lane] != table.neutral[lane]) return true;
    }
    return false;
}

/// Turns the last input into what runs in place of one that is missing, after so long without any.
inline void make_stand_in(const TypeInfo& type, Duration missing_for, std::span<std::uint32_t> input) {
    const InputStepTable& table = type.table.input_step;
    const bool repeats = missing_for < 200ms - 1us;
    for (std::size_t lane = 0; lane < table.habits.size(); ++lane) {
        if (table.habits[lane] == Habit::one_shot || (table.habits[lane] == Habit::plain && !repeats))
            input[lane] = table.neutral[lane];
    }
}

/// The inputs of one actor, by tick. A later one takes the place of that a whole ring before it.
class InputRing {
public:
    InputRing(const TypeInfo& type, Tick capacity)
        : stride_(input_width(type) + 1), words_(capacity * stride_) {}

    std::optional<Row> find(Tick tick) const {
        const std::size_t first = position_of(tick);
        if (tick == 0 || words_[first] != tick) return std::nullopt;
        return Row{words_}.subspan(first + 1, stride_ - 1);
    }
    void put(Tick tick, Row input) {
        words_[position_of(tick)] = tick;
        std::ranges::copy(input, words_.data() + position_of(tick) + 1);
    }

private:
    std::size_t position_of(Tick tick) const { return tick % (words_.size() / stride_) * stride_; }

    std::size_t stride_;
    std::vector<std::uint32_t> words_;
};

}  // namespace throng::detail
