#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// Checks each call that arrives, on either side, and runs it or counts why not.
class CallGate {
public:
    explicit CallGate(WorldState& world) : world_(world) {}

    struct Sender {
        /// Nobody for a call from the server.
        PlayerId player;
        /// The call came in the reliable stream, so the player is told if it does not run.
        bool reliably = false;
        /// Not 0 if the player wants an answer in any case.
        std::uint32_t question = 0;
    };

    /// False for bytes that name no call of the schema.
    bool pass(Bytes bytes, const Sender& sender);

private:
    CallStatus run(CallHead head, const CallInfo& call, BitReader& in, PlayerId sender);
    bool holds_written(Handle actor, const CallInfo& call, Row proposed);
    void reply(CallHead head, const CallInfo& call, const Sender& sender, CallStatus status);

    WorldState& world_;
    CallReader reader_;
    std::vector<std::uint32_t> result_;
};

}  // namespace throng::detail
