#pragma once

#include "replication/call_index.hpp"
#include "replication/packet_writer.hpp"
#include "replication/state_teller.hpp"

namespace throng::detail {

/// Gives a client its share of a tick's calls, changes of ownership and losses. A reliable call is preceded
/// by the state of the actors that it names, so it never waits for a packet. One for each thread.
class CallRouter {
public:
    struct Setup {
        WorldState& world;
        const Crowd& crowd;
        const TierPlan& plan;
        const CallIndex& index;
        StateTeller& teller;
    };

    explicit CallRouter(const Setup& setup)
        : world_(setup.world),
          crowd_(setup.crowd),
          snapshot_(setup.crowd.snapshot()),
          plan_(setup.plan),
          index_(setup.index),
          teller_(setup.teller),
          messages_(world_.catalog) {}

    /// Brings the viewer's own blocks up to date. Do it before ranking.
    void update_own_blocks(Viewer& viewer) const;

    /// Queues the reliable messages. A client that is not `in_world` gets only the verdicts on its own calls,
    /// and the calls that its window still has.
    void route(Recipient& recipient, bool in_world);
    /// Adds more of the unreliable calls that the last `route` found, while the budget lasts and the sections
    /// take at most `max_bytes`.
    void send_unreliable(PacketWriter& packets, std::size_t max_bytes = ~std::size_t{0});

private:
    bool owns(const Viewer& viewer, Handle actor) const;
    bool is_for(const Recipient& recipient, std::uint32_t position) const;
    bool is_within(const Viewer& viewer, const Addressing::Sphere& sphere) const;

    void tell(Recipient& recipient, const Message& message);
    void tell_ownership(Recipient& recipient);
    void tell_stranded(Recipient& recipient);
    void tell_calls(Recipient& recipient, bool in_world);
    void tell_named(Recipient& recipient, const Outbox::Call& call, bool may_rely_on_blocks);
    void tell_call(Recipient& recipient, const Outbox::Call& call);
    bool is_given(const Viewer& viewer, Handle actor) const;
    void tell_hidden(Recipient& recipient);
    void tell_gone(Recipient& recipient);
    bool holds_newest(const Recipient& recipient, Handle actor) const;
    void tell_state(Recipient& recipient, Handle actor);

    WorldState& world_;
    const Crowd& crowd_;
    const Snapshot& snapshot_;
    const TierPlan& plan_;
    const CallIndex& index_;
    StateTeller& teller_;
    MessageCoder messages_;
    std::vector<std::uint32_t> positions_;
    std::size_t next_unreliable_ = 0;
    /// A state was told that the client would soon drop for being out of sight.
    bool told_unpaged_ = false;
    /// The actors whose state the current recipient was told, by index.
    FlatMap<Handle> told_;
    std::vector<std::uint32_t> told_indices_;
    /// Those that it must hear are destroyed.
    std::vector<Handle> gone_;
};

}  // namespace throng::detail
