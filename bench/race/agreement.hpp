#pragma once

#include <throng/world/world.hpp>

#include "bench/race/ledger.hpp"

namespace throng::bench::race {

/// The first way in which a client differs from a server that is at rest, to follow the client's name.
std::optional<std::string> find_disagreement(const Ledger& ledger, World& server, World& client, Seat seat);

}  // namespace throng::bench::race
