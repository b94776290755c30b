#pragma once

#include "session/connections.hpp"

namespace throng::detail {

/// Clients with like round trips share baselines, and neighbours share actors. Served one after another, they
/// find each other's codes still in the cache.
void sort_for_serving(Connections& connections, double tick_rate);

}  // namespace throng::detail
