// Which states a client needs, and when. state_writing.cpp turns them into messages.

#include "replication/state_teller.hpp"

#include "replication/row_changes.hpp"

namespace throng::detail {
namespace {

/// States that can wait do so while the stream holds this much. So they skip values on a thin link.
constexpr std::size_t max_backlog = 64 << 10;
/// A bulk leaves room for those.
constexpr std::size_t max_backlog_for_bulk = max_backlog / 2;
/// A message of more is sent as a bulk, if it can wait; and one of more than the link takes, in any case.
constexpr std::size_t least_bulk = 16 << 10;
constexpr std::size_t most_at_once = 1 << 20;

/// A quick test, which spares most slots a look into the ledger.
bool may_need_state(const History& history, Slot slot, Tick complete_at) {
    const auto is_revised = [&](const FieldSpan& span) {
        return history.lane_changed_at(slot.entry, span.first) > complete_at;
    };
    return slot.since > complete_at || Mark::of(history.newest(slot.entry)).grouped ||
           std::ranges::any_of(history.layout().collections, is_revised);
}

}  // namespace

bool StateTeller::may_hold(const Viewer& viewer, Handle actor) const {
    if (const Departures::Departure* const departure = world_.departures.find(actor)) {
        const Sight sight = world_.departures.sight(*departure, viewer.player);
        return sight == Sight::visible ||
               (sight == Sight::out_of_sight && viewer.presence.has_just_lost(actor));
    }
    // Of the destroyed actors that are called, only those that were open have no departure.
    const FoundActor found = world_.actors.find(actor);
    return !found || found.pool->exposures[found.place].is_shared() || viewer.presence.holds(actor);
}

StateTeller::State StateTeller::make_state(const Viewer& viewer, Handle actor, Detail detail) const {
    const Pool& pool = world_.actors.pool(type_of(actor));
    const Departures::Departure* const departure = world_.departures.find(actor);
    const bool owned = (departure ? departure->owner : pool.record(row_of(actor)).owner) == viewer.player;
    const Layout& layout = owned ? pool.type().layout_for(true) : pool.type().layout(detail);
    const Row row = departure ? world_.departures.last_state(*departure, pool.type(), owned)
                              : snapshot_.history(layout).newest(row_of(actor));
    const Beholder beholder{viewer.player, world_.world.team(viewer.player), owned};
    return {{actor, owned, layout.detail},
            row,
            pool.contents.outside(row_of(actor), Mark::of(row), beholder) & layout.audiences};
}

/// At the detail of its finest block; nothing if it is in none.
std::optional<StateTeller::State> StateTeller::state_in_view(const Viewer& viewer, Handle actor) const {
    const TypeInfo& type = world_.catalog.types[type_of(actor)];
    const auto state_at = [&](ViewList::Position position) {
        State state = make_state(viewer, actor, viewer.view.block(position.block).history->layout().detail);
        state.since = viewer.view.slots(position.block)[position.slot].since;
        return state;
    };
    for (const Band band : {Band::own, Band::foreground, Band::midground}) {
        if (band == Band::own ? world_.world.owner(actor) != viewer.player : !type.tiered) continue;
        if (const auto position =
                viewer.view.find(snapshot_.history(layout_in(type, band)), band, row_of(actor)))
            return state_at(*position);
    }
    const Presence::Entry* const listed = viewer.presence.entries.find(actor.index);
    return listed && listed->far ? std::optional{state_at(*listed->far)} : std::nullopt;
}

bool StateTeller::lacks_items(const Ledger& ledger, const State& state) const {
    const Layout& layout = layout_of(state.head);
    const Ledger::Entry* const told = ledger.find(state.head.actor);
    return std::ranges::any_of(layout.collections, [&](const FieldSpan& span) {
        const std::uint32_t collection = world_.catalog.types[layout.type].fields[span.index].collection;
        return shows(state, span) && state.row[span.first] != (told ? told->revisions[collection] : 0);
    });
}

/// For a member of a group.
bool StateTeller::lacks_update(const Ledger& ledger, const State& state) const {
    const Ledger::Entry* const told = ledger.find(state.head.actor);
    return !told || told->detail != state.head.detail || told->outside != state.outside ||
           state.since > told->tick ||
           changed_after(snapshot_.history(layout_of(state.head)), row_of(state.head.actor), told->tick,
                         state.outside);
}

/// Adds the other members of an actor's group of which the client lacks something.
void StateTeller::add_group(const Recipient& recipient, Handle actor) {
    const FoundActor found = world_.actors.find(actor);
    if (!found || found.record().group == 0) return;
    for (const Handle member : world_.groups.all().at(found.record().group)) {
        const FoundActor other = world_.actors.find(member);
        if (!other || member == actor || !recipient.viewer.presence.holds(member)) continue;
        // It may be of the level that the client is about to be told of.
        if (recipient.window.is_closing() && other.record().spawned_after == world_.sent_tick) continue;
        const std::optional<State> state = state_in_view(recipient.viewer, member);
        if (state && (lacks_update(recipient.ledger, *state) || recipient.ledger.bulk.has(member)))
            states_.push_back(*state);
    }
}

void StateTeller::tell(Recipient& recipient, Handle actor, bool tear_off) {
    const FoundActor found = world_.actors.find(actor);
    // A member of a group takes its tier from its states.
    const std::optional<State> in_tier =
        found && found.record().group != 0 ? state_in_view(recipient.viewer, actor) : std::nullopt;
    states_.assign(1, in_tier ? *in_tier : make_state(recipient.viewer, actor, Detail::foreground));
    states_.front().head.urgent = true;
    if (tear_off) {
        const Departures::Departure& departure = *world_.departures.find(actor);
        states_.front().head.tear_off = {departure.temporary, departure.life_span, departure.torn_parent};
    }
    add_group(recipient, actor);
    for (const State& state : states_) withdraw(recipient, state.head.actor);

    const Bytes bytes = write(recipient.ledger);
    if (bytes.size() <= most_at_once) {
        recipient.tell(messages_.write(States{bytes}), world_.now);
    } else {
        begin_bulk(recipient, bytes);
        send_parts(recipient, ~std::size_t{0});
    }
    record(recipient.ledger);
}

void StateTeller::accompany_slots(Recipient& recipient, std::uint32_t block) {
    const ViewList& view = recipient.viewer.view;
    const History& history = *view.block(block).history;
    const std::span<const Slot> slots = view.slots(block);
    const std::span<const Audiences> outside = view.outside(block);
    std::vector<Tick>& complete_at = recipient.ledger.complete_at;
    complete_at.resize(view.block_count());
    bool complete = true;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (!slots[i].occupied() || !may_need_state(history, slots[i], complete_at[block])) continue;
        const Handle actor = history.pool().handle(slots[i].entry);
        const State here{{actor, false, history.layout().detail},
                         history.newest(slots[i].entry),
                         outside.empty() ? 0 : outside[i]};
        if (Mark::of(here.row).grouped || lacks_items(recipient.ledger, here))
            complete &= offer(recipient, actor);
    }
    if (complete) complete_at[block] = snapshot_.tick();
    std::vector<std::uint32_t>& postponed = recipient.ledger.postponed;
    if (!complete && std::ranges::find(postponed, block) == postponed.end()) postponed.push_back(block);
}

/// False if the client lacks something of the actor, and it has to wait.
bool StateTeller::offer(Recipient& recipient, Handle actor) {
    Ledger& ledger = recipient.ledger;
    const std::optional<State> state = state_in_view(recipient.viewer, actor);
    if (!state ||
        !(Mark::of(state->row).grouped ? lacks_update(ledger, *state) : lacks_items(ledger, *state)))
        return true;
    if (recipient.link.queued_bytes() >= max_backlog) return false;
    states_.assign(1, *state);
    add_group(recipient, actor);
    const auto is_in_bulk = [&](const State& each) { return ledger.bulk.has(each.head.actor); };
    if (!ledger.bulk.empty() && (std::ranges::any_of(states_, is_in_bulk) || may_be_large())) return false;

    const Bytes bytes = write(ledger);
    if (bytes.size() < least_bulk || !ledger.bulk.empty()) {
        recipient.tell(messages_.write(States{bytes}), world_.now);
    } else {
        begin_bulk(recipient, bytes);
    }
    record(ledger);
    return true;
}

bool StateTeller::may_be_large() const {
    std::size_t lanes = 0;
    for (const State& state : states_) {
        lanes += state.row.size();
        for (const FieldSpan& span : layout_of(state.head).collections) {
            const Items& items = log_of(state.head.actor, span).items();
            lanes += items.lanes.size() + items.ids.size();
        }
    }
    return lanes * sizeof(std::uint32_t) >= least_bulk;
}

void StateTeller::resume_waiting(Recipient& recipient) {
    Ledger& ledger = recipient.ledger;
    // What a condition has hidden meanwhile must not go on being sent.
    const auto is_outdated = [&](Handle actor) {
        const Ledger::Entry* const told = ledger.find(actor);
        if (!told || !world_.actors.find(actor)) return true;
        return (make_state(recipient.viewer, actor, told->detail).outside & ~told->outside) != 0;
    };
    if (const auto outdated = std::ranges::find_if(ledger.bulk.actors, is_outdated);
        outdated != ledger.bulk.actors.end())
        withdraw(recipient, *outdated);
    send_parts(recipient, max_backlog_for_bulk);

    if (recipient.link.queued_bytes() >= max_backlog) return;
    for (const std::uint32_t block : std::exchange(ledger.postponed, {}))
        recipient.baselines.want(BlockId::of_view(block));
}

void StateTeller::withdraw(Recipient& recipient, Handle actor) {
    Ledger& ledger = recipient.ledger;
    if (!ledger.bulk.has(actor)) return;
    for (const Handle each : ledger.bulk.actors) ledger.entries.erase(each.index);
    ledger.bulk = {};
    ledger.complete_at.clear();
    recipient.baselines.want_view_blocks();
}

}  // namespace throng::detail
