// Where a client is ahead of the server: actors that it has already spawned, or already ended.

#include "replication/replica_table.hpp"

namespace throng::detail {
namespace {

/// The server's actor may end so many ticks later than the client's did, without being seen again.
constexpr Tick leeway = 3;
constexpr Duration patience = std::chrono::milliseconds{1500};

}  // namespace

bool ReplicaTable::adopt(FoundActor guess, Handle actor) {
    const Life life = life_of(actor.generation);
    Replica& replica = enqueue(actor.index);
    if (replica.held >= life) return false;
    if (is_alive(replica.held)) destroy(replica);
    replica.learn(life);
    proxies_.adopt(guess, actor);
    replica.place = guess.place;
    replica.held = life;
    replica.band = Band::own;
    return true;
}

void ReplicaTable::foresee_end(Handle actor, Tick tick, bool owned) {
    const Life life = life_of(actor.generation);
    Replica& replica = enqueue(actor.index);
    foreseen_[actor.index] = {life, tick, world_.now + patience, owned, replica.from_level};
    if (replica.held == life) destroy(replica);
}

/// Makes a placed actor again that has outlived its predicted end. False while it has to wait for that.
bool ReplicaTable::restore_placed(Replica& replica) {
    const ForeseenEnd* const end = foreseen_end(replica.index, replica.known);
    if (!end || !end->from_level || replica.hidden_at != 0) return true;
    if (world_.now < end->patience_until) return false;
    foreseen_.erase(replica.index);
    replica.place = proxies_.create_placed({replica.index, generation_of(replica.known)}, world_.tick).place;
    replica.held = replica.known;
    replica.from_level = true;
    return true;
}

ReplicaTable::ForeseenEnd* ReplicaTable::foreseen_end(std::uint32_t index, Life life) {
    ForeseenEnd* const end = foreseen_.find(index);
    return end && end->life == life ? end : nullptr;
}

/// Whether a sample is from before an end that the client has already shown. The end may be null.
bool ReplicaTable::is_ahead_of(ForeseenEnd* end, Tick sample) const {
    if (!end || sample >= end->tick + leeway) return false;
    if (sample > end->heard) {
        end->heard = sample;
        end->patience_until = world_.now + patience;
    }
    return world_.now < end->patience_until;
}

}  // namespace throng::detail
