// How the states that state_teller.cpp has chosen become messages.

#include "replication/firing_format.hpp"
#include "replication/item_format.hpp"
#include "replication/state_teller.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t part_size = 4 << 10;

}  // namespace

const ItemLog& StateTeller::log_of(Handle actor, const FieldSpan& span) const {
    const Pool& pool = world_.actors.pool(type_of(actor));
    return pool.contents.log(row_of(actor), pool.type().fields[span.index].collection);
}

Bytes StateTeller::write(const Ledger& ledger) {
    for (;;) {
        BitWriter out{bytes_};
        out.write(snapshot_.tick(), 32);
        out.write_number(states_.size() - 1);
        for (const State& state : states_) write_state(out, ledger, state);
        if (!out.overflowed()) return out.bytes();
        bytes_.resize(out.byte_count());
    }
}

void StateTeller::write_state(BitWriter& out, const Ledger& ledger, const State& state) {
    const Layout& layout = layout_of(state.head);
    const TypeInfo& type = world_.catalog.types[layout.type];
    const Ledger::Entry* const told = ledger.find(state.head.actor);
    write_state_head(out, state.head);
    write_row(out, layout.lanes, censor(layout, state.row, state.outside, censored_));
    DueFirings{
        world_.actors.pool(layout.type), layout, row_of(state.head.actor), state.row, state.outside, 0, true}
        .write(out);
    for (const FieldSpan& span : layout.collections) {
        if (!shows(state, span)) continue;
        const std::uint32_t collection = type.fields[span.index].collection;
        write_items(out, type.collections[collection], log_of(state.head.actor, span),
                    told ? told->revisions[collection] : 0);
    }
}

void StateTeller::record(Ledger& ledger) const {
    for (const State& state : states_) {
        const Handle actor = state.head.actor;
        const TypeInfo& type = world_.catalog.types[type_of(actor)];
        if (type.collections.empty() && !Mark::of(state.row).grouped) continue;
        Ledger::Entry& entry = ledger.entries[actor.index];
        if (std::exchange(entry.generation, actor.generation) != actor.generation)
            entry.revisions.assign(type.collections.size(), 0);
        entry.tick = snapshot_.tick();
        entry.detail = state.head.detail;
        entry.outside = state.outside;
        for (const FieldSpan& span : layout_of(state.head).collections) {
            if (shows(state, span))
                entry.revisions[type.fields[span.index].collection] = log_of(actor, span).items().revision;
        }
    }
}

void StateTeller::begin_bulk(Recipient& recipient, Bytes bytes) const {
    Ledger::Bulk& bulk = recipient.ledger.bulk;
    if (!bulk.empty()) withdraw(recipient, bulk.actors.front());
    bulk.bytes.assign(bytes.begin(), bytes.end());
    for (const State& state : states_) bulk.actors.push_back(state.head.actor);
}

void StateTeller::send_parts(Recipient& recipient, std::size_t most_queued) {
    Ledger::Bulk& bulk = recipient.ledger.bulk;
    while (!bulk.empty() && recipient.link.queued_bytes() < most_queued) {
        const Bytes rest = Bytes{bulk.bytes}.subspan(bulk.sent);
        const StatesPart part{bulk.sent == 0, rest.size() <= part_size,
                              rest.first(std::min(rest.size(), part_size))};
        recipient.tell(messages_.write(part), world_.now);
        bulk.sent += part.bytes.size();
        if (part.last) bulk = {};
    }
}

}  // namespace throng::detail
