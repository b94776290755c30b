#pragma once

#include "replication/packet_writer.hpp"
#include "replication/state_teller.hpp"
#include "timeline/input_buffer.hpp"

namespace throng::detail {

/// Answers a client's inputs and probes in the server's send stage. One for each thread.
class ReceiptWriter {
public:
    ReceiptWriter(WorldState& world, const Snapshot& snapshot, const StateTeller& teller)
        : world_(world), snapshot_(snapshot), teller_(teller), messages_(world.catalog) {}

    /// Confirms spawns, and has the blocks of doubted actors sent. Do it before the tick's states and blocks.
    void prepare(InputBuffer& inputs, Recipient& recipient);
    void send(InputBuffer& inputs, PlayerId player, PacketWriter& packets);

private:
    bool will_hear_of(Handle actor, PlayerId player) const;
    void send_again(Handle actor, Recipient& recipient) const;

    WorldState& world_;
    const Snapshot& snapshot_;
    const StateTeller& teller_;
    MessageCoder messages_;
};

}  // namespace throng::detail
