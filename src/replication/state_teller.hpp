#pragma once

#include "replication/messages.hpp"
#include "replication/recipient.hpp"
#include "replication/state_format.hpp"

namespace throng::detail {

/// Sends actors in full through a client's reliable stream: before a call that names them, and beside the
/// blocks for what those cannot carry, which is lists, maps and atomic groups. One for each thread.
class StateTeller {
public:
    StateTeller(WorldState& world, const Snapshot& snapshot)
        : world_(world), snapshot_(snapshot), messages_(world.catalog) {}

    /// Whether the viewer may be told of an actor in this tick, also of one that has departed in it.
    bool may_hold(const Viewer& viewer, Handle actor) const;

    /// Queues an actor's state at once, with the rest of its group. The viewer must be allowed to hold it.
    void tell(Recipient& recipient, Handle actor, bool tear_off = false);

    /// Queues what a block of the view needs that is about to be sent, or notes that it found no room.
    void accompany(Recipient& recipient, std::uint32_t block) {
        const Layout& layout = recipient.viewer.view.block(block).history->layout();
        if (!layout.collections.empty() || !world_.groups.all().empty()) accompany_slots(recipient, block);
    }

    /// Goes on with what has had to wait. Do it once a tick, before `accompany`.
    void resume(Recipient& recipient) {
        if (!recipient.ledger.bulk.empty() || !recipient.ledger.postponed.empty()) resume_waiting(recipient);
    }

    /// Stops sending a bulk that has this actor in it.
    static void withdraw(Recipient& recipient, Handle actor);

private:
    struct State {
        StateHead head;
        Row row;
        Audiences outside = 0;
        /// When the actor entered its finest block.
        Tick since = 0;
    };

    State make_state(const Viewer& viewer, Handle actor, Detail detail) const;
    std::optional<State> state_in_view(const Viewer& viewer, Handle actor) const;
    bool lacks_items(const Ledger& ledger, const State& state) const;
    bool lacks_update(const Ledger& ledger, const State& state) const;
    void add_group(const Recipient& recipient, Handle actor);

    void accompany_slots(Recipient& recipient, std::uint32_t block);
    bool offer(Recipient& recipient, Handle actor);
    bool may_be_large() const;
    void resume_waiting(Recipient& recipient);

    Bytes write(const Ledger& ledger);
    void write_state(BitWriter& out, const Ledger& ledger, const State& state);
    void record(Ledger& ledger) const;
    void begin_bulk(Recipient& recipient, Bytes bytes) const;
    void send_parts(Recipient& recipient, std::size_t most_queued);

    const Layout& layout_of(const StateHead& head) const {
        return world_.catalog.types[type_of(head.actor)].layout(head.detail);
    }
    bool shows(const State& state, const FieldSpan& span) const {
        return span.is_open_in(state.row) &&
               (layout_of(state.head).lane_audiences[span.first] & state.outside) == 0;
    }
    const ItemLog& log_of(Handle actor, const FieldSpan& span) const;

    WorldState& world_;
    const Snapshot& snapshot_;
    MessageCoder messages_;
    /// The states of the message that is being made.
    std::vector<State> states_;
    std::vector<std::byte> bytes_ = std::vector<std::byte>(2048);
    std::vector<std::uint32_t> censored_;
};

}  // namespace throng::detail
