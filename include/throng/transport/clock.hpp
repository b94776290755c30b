#pragma once

#include <throng/base/time.hpp>

namespace throng {

/// The system's monotonic clock, for a game that has none of its own. The core never reads it by itself.
Time steady_now();

}  // namespace throng
