#include "world/ownership.hpp"

namespace throng::detail {

PlayerId Ownership::add_player() {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(players_.size()));
        players_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {index, generation_of(++players_[index].life)};
}

void Ownership::remove_player(PlayerId player) {
    ++players_[player.index].life;
    players_[player.index].seat = {};
    if (player.generation < max_generation) free_.push_back(player.index);
}

void Ownership::disown(ActorStore& actors, FoundActor actor) {
    const PlayerId owner = std::exchange(actor.record().owner, {});
    std::vector<Handle>& owned = players_[owner.index].owned;
    const std::uint32_t position = actor.record().owned_position;
    owned[position] = owned.back();
    if (const FoundActor moved = actors.find(owned.back())) moved.record().owned_position = position;
    owned.pop_back();
    changes_.push_back({owner, actor.handle()});
    if (possessed_by(owner) == actor.handle()) possess(owner, {});
}

bool Ownership::set_owner(ActorStore& actors, FoundActor actor, PlayerId owner) {
    if (actor.record().owner == owner) return false;
    if (actor.record().owner) disown(actors, actor);
    if (!owner) return true;
    std::vector<Handle>& owned = players_[owner.index].owned;
    actor.record().owner = owner;
    actor.record().owned_position = static_cast<std::uint32_t>(owned.size());
    owned.push_back(actor.handle());
    changes_.push_back({owner, actor.handle()});
    return true;
}

std::span<const Handle> Ownership::owned_by(PlayerId player) const {
    if (!has_player(player)) return {};
    return players_[player.index].owned;
}

void Ownership::possess(PlayerId player, Handle actor) {
    if (std::exchange(players_[player.index].possessed, actor) != actor) changes_.push_back({player, {}});
}

void Ownership::remind(FoundActor actor) {
    if (actor.record().owner) changes_.push_back({actor.record().owner, actor.handle()});
}

void Ownership::remind(PlayerId player) {
    for (const Handle actor : owned_by(player)) changes_.push_back({player, actor});
    if (possessed_by(player)) changes_.push_back({player, {}});
}

}  // namespace throng::detail
