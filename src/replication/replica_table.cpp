#include "replication/replica_table.hpp"

namespace throng::detail {
namespace {

/// An actor that moves between two blocks may be heard to leave one before it is heard to enter the other.
/// So it waits this long before it falls to the background or is removed.
constexpr Duration grace = std::chrono::milliseconds{250};

/// A temporary actor that has ended by the time it arrives is still shown, unless that was this long ago.
constexpr Duration stale_after = std::chrono::seconds{1};

Sample sample_of(const BlockSamples& block, std::uint32_t slot) {
    return {block.layout(), block.newest_row(slot), block.newest().tick};
}

}  // namespace

Replica& ReplicaTable::enqueue(std::uint32_t index) {
    const Replicas::Id id = replicas_.find(index);
    Replica& replica = replicas_[id];
    if (!std::exchange(replica.queued, true)) queue_.push_back(id);
    return replica;
}

void ReplicaTable::hear(const BlockSamples& block, const Fence& fence, bool only_entries) {
    const std::vector<Occupant>& now = block.newest().occupants;
    const std::vector<Occupant>& earlier = block.before_newest().occupants;
    for (std::uint32_t slot = 0; slot < now.size(); ++slot) {
        const Occupant before = slot < earlier.size() ? earlier[slot] : Occupant{};
        const bool differs = before != now[slot];
        if (!differs && only_entries) continue;
        if (differs && is_alive(before.life)) hear_leave(before, {&block, slot});
        if (is_alive(now[slot].life) || (differs && now[slot].life != never_lived))
            hear_of(now[slot], {&block, slot}, fence);
    }
}

void ReplicaTable::hear_again(const BlockSamples& block) {
    const std::vector<Occupant>& occupants = block.newest().occupants;
    for (std::uint32_t slot = 0; slot < occupants.size(); ++slot) {
        if (is_alive(occupants[slot].life)) hear_of(occupants[slot], {&block, slot}, {});
    }
}

void ReplicaTable::hear_of(Occupant occupant, Source source, const Fence& fence) {
    const std::uint32_t index = index_of(source.block->layout().type, occupant.row);
    Replica& replica = enqueue(index);
    // Only the first news counts, or a fence that keeps moving on would hold the actor for ever.
    const bool news = occupant.life > replica.known || (replica.held != replica.known && !replica.finest());
    // A living actor is named for a gain of ownership, which ends the wait.
    const bool may_be_gained = fence.count != Fence::everybody && occupant.life == replica.held;
    if (fence.count != 0 && (news || may_be_gained) && occupant.life >= replica.known && fence.names(index)) {
        const std::int64_t position = expand(fence.position, 32, static_cast<std::int64_t>(messages_read_));
        replica.fence =
            std::max(replica.fence, static_cast<std::uint64_t>(std::max<std::int64_t>(position, 0)));
    }
    replica.learn(occupant.life);
    if (occupant.life != replica.known || !is_alive(occupant.life) ||
        source.block->newest().tick < replica.hidden_at)
        return;
    replica.from_level = false;
    Source& current = replica.source_in(source.block->band());
    if (!current.block || current.block->newest().tick <= source.block->newest().tick) current = source;
}

void ReplicaTable::hear_leave(Occupant occupant, Source source) {
    Replica& replica = enqueue(index_of(source.block->layout().type, occupant.row));
    Source& current = replica.source_in(source.block->band());
    if (current.block == source.block && current.slot == source.slot) current = {};
}

void ReplicaTable::make_way_for(Handle actor) {
    const Life held = enqueue(actor.index).held;
    if (is_alive(held) && held != life_of(actor.generation))
        proxies_.write_items({actor.index, generation_of(held)});
}

void ReplicaTable::hear(const StateHead& head, const Sample& sample) {
    parked_.erase(head.actor.index);
    const Life life = life_of(head.actor.generation);
    Replica& replica = enqueue(head.actor.index);
    replica.learn(life);
    // The stream can be far behind the packets, as after an outage.
    const Duration age = (world_.tick - sample.tick) * world_.tick_length;
    ForeseenEnd* const end = foreseen_end(replica.index, life);
    if (replica.held == life) {
        update_from_state(replica, head, sample);
    } else if (is_ahead_of(end, sample.tick)) {
        end->owned = head.owned;
    } else if (replica.held < life && may_create(head, age) && (head.urgent || replica.known == life)) {
        create_from_state(replica, head, sample);
    }
    if (replica.held != life) {
        if (head.tear_off) hear(ActorGone{head.actor});
    } else if (head.tear_off) {
        const Duration span = head.tear_off->life_span;
        proxies_.release(actor_of(replica), span == Duration{} ? span : std::max(span - age, Duration{1}),
                         head.tear_off->parent);
        replica.let_go();
        replica.learn(life + 1);
    } else if (head.urgent && !background_is_sent_) {
        replica.held_until_release = releases_ + 1;
    }
}

bool ReplicaTable::may_create(const StateHead& head, Duration age) const {
    if (!head.tear_off) return true;
    const Duration span = head.tear_off->life_span;
    if (head.tear_off->temporary) return span == Duration{} || age < span + stale_after;
    // Where not everybody holds everything, a tear-off is sent to all and meant for those who hold the actor.
    return head.owned || background_is_sent_ || !world_.catalog.types[type_of(head.actor)].tiered;
}

void ReplicaTable::create_from_state(Replica& replica, const StateHead& head, const Sample& sample) {
    if (is_alive(replica.held)) destroy(replica);
    const bool has_tier =
        head.owned || Mark::of(sample.row).grouped || !world_.catalog.types[sample.layout.type].tiered;
    const Tier tier = has_tier ? tier_of(sample.layout.detail) : Tier::background;
    foreseen_.erase(replica.index);
    replica.place = proxies_.create(head.actor, sample, tier, head.owned).place;
    replica.held = life_of(head.actor.generation);
    replica.band = head.owned ? Band::own : Band::page;
}

void ReplicaTable::update_from_state(Replica& replica, const StateHead& head, const Sample& sample) {
    const FoundActor actor = actor_of(replica);
    proxies_.set_owned(actor, head.owned);
    replica.from_level = false;
    if (head.urgent) replica.orphaned = false;
    if (head.owned) replica.band = Band::own;
    if (sample.tick < actor.record().updated_at) return proxies_.write_missing(actor, sample);
    proxies_.write(actor, sample);
    // A state that is not urgent has the detail of the finest block that the actor is in.
    if (head.owned || !head.urgent || Mark::of(sample.row).grouped)
        proxies_.set_tier(actor, tier_of(sample.layout.detail));
}

/// Only the stream can say that the items are of no more use: a packet may be ahead of changes to them.
void ReplicaTable::hear(const ActorGone& gone) {
    Replica& replica = enqueue(gone.actor.index);
    replica.learn(life_of(gone.actor.generation) + 1);
    if (replica.held == life_of(gone.actor.generation)) {
        replica.needs_items = false;
    } else {
        items().forget(gone.actor);
    }
}

/// If newer frames have it again, it comes back as another object.
void ReplicaTable::hear(const ActorHidden& hidden) {
    proxies_.notify();
    const Life life = life_of(hidden.actor.generation);
    Replica& replica = enqueue(hidden.actor.index);
    replica.learn(life);
    replica.hidden_at = hidden.tick;
    for (Source& source : replica.sources) {
        if (source.block && source.block->newest().tick < hidden.tick) source = {};
    }
    if (replica.held == life) destroy(replica);
}

void ReplicaTable::place(Handle actor, Tick tick) {
    Replica& replica = enqueue(actor.index);
    const Life life = life_of(actor.generation);
    if (replica.known >= life || is_alive(replica.held)) return;
    replica.learn(life);
    replica.place = proxies_.create_placed(actor, tick).place;
    replica.held = life;
    replica.from_level = true;
}

void ReplicaTable::settle() {
    for (const Replicas::Id id : queue_) {
        Replica& replica = replicas_[id];
        replica.queued = false;
        if (!reconcile(replica) && !std::exchange(replica.waiting, true)) waiting_.push_back(id);
    }
    queue_.clear();
    proxies_.notify();
}

void ReplicaTable::settle_all() {
    for (const Replicas::Id id : waiting_) enqueue(replicas_[id].index).waiting = false;
    waiting_.clear();
    settle();
}

bool ReplicaTable::reconcile(Replica& replica) {
    return is_alive(replica.held) && replica.held == replica.known ? refresh(replica) : replace(replica);
}

bool ReplicaTable::replace(Replica& replica) {
    const Source* const source = replica.finest();
    if (!source) return !is_alive(replica.held) && restore_placed(replica);
    const Sample sample = sample_of(*source->block, source->slot);
    ForeseenEnd* const end = foreseen_end(replica.index, replica.known);
    if (replica.fence > messages_read_ || !can_apply(replica, sample) || is_ahead_of(end, sample.tick))
        return false;
    const bool owned = end && end->owned;
    foreseen_.erase(replica.index);
    if (is_alive(replica.held)) destroy(replica);
    const Handle handle{replica.index, generation_of(replica.known)};
    replica.place = proxies_.create(handle, sample, tier_of(sample.layout.detail), owned).place;
    replica.held = replica.known;
    replica.band = source->block->band();
    return true;
}

bool ReplicaTable::refresh(Replica& replica) {
    const FoundActor actor = actor_of(replica);
    const TypeInfo& type = actor.type();
    const Source* const source = replica.finest();
    const Band band = source ? source->block->band() : Band::page;
    // An owner waits for its own block, or for word that it is the owner no more.
    if (actor.record().owner && type.needs_own_block() && band != Band::own) return true;
    // A new owner's fields would else be older than the others.
    if (replica.fence > messages_read_ && !actor.record().owner && band != Band::own) return false;
    if (!source && (has_background_ || !type.tiered || replica.from_level)) return true;
    const bool falls = !source || (type.tiered && band >= Band::far && replica.band < Band::far);
    if (!falls) replica.orphaned = false;
    if (falls && (!out_of_grace(replica) || !source)) return false;

    const Sample sample = sample_of(*source->block, source->slot);
    const bool is_overtaken = sample.tick < actor.record().updated_at;
    if (is_overtaken && !(actor.record().owner && band == Band::own)) return true;
    if (!can_apply(replica, sample)) return Mark::of(sample.row).grouped;
    if (is_overtaken) {
        // By a page that came before the client knew that it is the owner.
        proxies_.write_missing(actor, sample);
        return true;
    }
    proxies_.write(actor, sample);
    proxies_.set_tier(actor, tier_of(sample.layout.detail));
    replica.band = band;
    return true;
}

/// A frame waits for the items that it names. Those of a member of a group only say where it is ranked.
bool ReplicaTable::can_apply(const Replica& replica, const Sample& sample) {
    const Handle actor{replica.index, generation_of(replica.known)};
    return (!Mark::of(sample.row).grouped || is_as_parked(replica, sample)) &&
           items().complete(actor, world_.catalog.types[sample.layout.type], sample.layout, sample.row);
}

/// The first frame that has a member may come long after its state, which the server sends only once.
void ReplicaTable::park(const Replica& replica) {
    const Sample last = proxies_.last_sample(actor_of(replica));
    if (Mark::of(last.row).grouped)
        parked_[replica.index] = {replica.held, &last.layout, {last.row.begin(), last.row.end()}};
}

bool ReplicaTable::is_as_parked(const Replica& replica, const Sample& sample) const {
    const Parked* const parked = replica.held != replica.known ? parked_.find(replica.index) : nullptr;
    return parked && parked->life == replica.known && parked->layout == &sample.layout &&
           std::ranges::equal(parked->row, sample.row);
}

FoundActor ReplicaTable::actor_of(const Replica& replica) const {
    return {&world_.actors.pool(type_of({replica.index})), replica.place};
}

bool ReplicaTable::out_of_grace(Replica& replica) const {
    if (!std::exchange(replica.orphaned, true)) replica.orphaned_at = world_.now;
    // From the midground, the only other block is the foreground's, which is sent no later and more often.
    const bool brief = replica.band == Band::midground && has_background_;
    return world_.now - replica.orphaned_at >= (brief ? world_.tick_length : grace);
}

bool ReplicaTable::is_gone(Replica& replica) const {
    if (!is_alive(replica.held) || replica.fence > messages_read_) return false;
    if (replica.held < replica.known) return true;
    const FoundActor actor = actor_of(replica);
    const bool out_of_sight =
        !has_background_ && actor.type().tiered && !replica.finest() && !replica.from_level;
    return out_of_sight && replica.held_until_release <= releases_ && !actor.record().owner &&
           out_of_grace(replica);
}

void ReplicaTable::destroy(Replica& replica) {
    const Handle actor{replica.index, generation_of(replica.held)};
    const bool needs_items = replica.needs_items;
    replica.let_go();
    proxies_.destroy(actor);
    if (!needs_items) items().forget(actor);
}

void ReplicaTable::remove_gone() {
    std::erase_if(waiting_, [this](Replicas::Id id) {
        Replica& replica = replicas_[id];
        if (!is_gone(replica)) return false;
        const bool only_out_of_sight = replica.held == replica.known;
        if (only_out_of_sight) {
            park(replica);
            firings().forget(replica.index);
        }
        destroy(replica);
        replica.waiting = false;
        // A death is remembered, so that a late packet cannot undo it.
        if (only_out_of_sight && replica.hidden_at == 0) replicas_.erase(id);
        return true;
    });
    proxies_.notify();
}

void ReplicaTable::remove_all() {
    proxies_.notify();
    for (Pool& pool : world_.actors.pools()) {
        for (Pool::Place place = 0; place < pool.places(); ++place) {
            if (is_alive(pool.lives()[place])) proxies_.destroy(pool.handle(place));
        }
    }
    replicas_ = Replicas{world_.catalog.types.size()};
    items() = {};
    firings() = HeldFirings{world_.catalog};
    parked_ = {};
    foreseen_ = {};
    queue_.clear();
    waiting_.clear();
}

}  // namespace throng::detail
