#pragma once

#include "replication/baselines.hpp"
#include "replication/ledger.hpp"
#include "replication/mentions.hpp"

namespace throng::detail {

/// Which of this tick's outbox a client gets, by position: not what was there before it came, nor what
/// follows a change of level.
struct CallWindow {
    std::uint32_t first_verdict = 0;
    std::uint32_t first = 0;
    std::uint32_t end = ~std::uint32_t{0};

    bool is_closing() const { return end != ~std::uint32_t{0}; }
};

/// All that the server keeps to replicate to one client.
struct Recipient {
    Recipient(const LinkOptions& options, Time now) : link(options, now) {}

    /// Queues a reliable message. A client that lets too many pile up is disconnected.
    void tell(Bytes message, Time now) {
        if (link.state() != Link::State::open || link.send_message(message)) return;
        link.close({DisconnectCause::queue_overflow, "the client is too far behind with reliable messages"},
                   now);
    }

    /// For a client that has dropped its world.
    void start_afresh() {
        baselines.forget();
        viewer = {.player = viewer.player, .biases = std::move(viewer.biases)};
        ledger = {};
    }

    Link link;
    Baselines baselines;
    Viewer viewer;
    Mentions mentions;
    /// The bytes of sections in the last round that had any. The stream may take as many in the next.
    std::size_t stream_share = 0;
    CallWindow window;
    Ledger ledger;
};

}  // namespace throng::detail
