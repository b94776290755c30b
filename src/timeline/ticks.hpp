#pragma once

// Moments are whole nanoseconds, and ticks with a fraction are doubles, so both stay exact for years.

#include <throng/world/ids.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace throng::detail {

using namespace std::chrono_literals;

inline double ticks_in(Duration span, Duration tick_length) {
    const auto length = static_cast<double>(tick_length.count());
    return static_cast<double>(span / tick_length) +
           static_cast<double>((span % tick_length).count()) / length;
}

/// Rounded to the nearest, and at least 1.
inline Tick whole_ticks_in(Duration span, Duration tick_length) {
    return static_cast<Tick>(std::max<Duration::rep>(1, (span + tick_length / 2) / tick_length));
}

inline Duration scaled(Duration span, double factor) {
    return Duration{std::llround(static_cast<double>(span.count()) * factor)};
}

/// Never before the first tick.
constexpr Tick ticks_before(Tick tick, Tick count) {
    return tick > count ? tick - count : 0;
}

constexpr Tick ticks_apart(Tick a, Tick b) {
    return a > b ? a - b : b - a;
}

inline ViewTime view_time_at(double ticks) {
    const double whole = std::floor(std::clamp(ticks, 0.0, static_cast<double>(~Tick{0})));
    return {static_cast<Tick>(whole), static_cast<float>(std::clamp(ticks - whole, 0.0, 1.0))};
}

/// How many ticks of inputs and predictions a client keeps: a power of two, and two seconds or more.
inline Tick log_capacity(Duration tick_length) {
    return std::bit_ceil(std::max<Tick>(64, whole_ticks_in(2s, tick_length)));
}

/// An actor is shown behind the view time by one tick less than lies between its updates. When that changes,
/// its time runs half as fast again, or half as fast, until it is there. Both sides work it out alike.
inline double blended_lag(double from, double to, double ticks_since) {
    const double most = std::max(ticks_since, 0.0) / 2;
    return from + std::clamp(to - from, -most, most);
}

}  // namespace throng::detail
