#pragma once

#include <chrono>
#include <cstdint>

namespace throng {

/// A span of time.
using Duration = std::chrono::nanoseconds;

/// A moment: `steady_now()`, or `Time{elapsed}` on the game's own monotonic clock. The start of that clock
/// does not matter, and a server and its clients need not share one.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// The number of a server step. The first is 1, so 0 means "never".
using Tick = std::uint32_t;

}  // namespace throng
