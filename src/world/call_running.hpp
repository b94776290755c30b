#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// Runs a call on an actor that is here. `result` gets the lanes of what it returns.
CallStatus run_call(WorldState& world, const CallInfo& call, Handle target, Caller caller,
                    Arguments arguments, std::vector<std::uint32_t>& result);

/// Notes that what was last put in the outbox must follow the present state of an actor, and of those that
/// some lanes refer to.
void mention_all(WorldState& world, Handle target, std::span<const Lane> lanes, Row row);

}  // namespace throng::detail
