#include "world/departures.hpp"

#include "world/row_encoding.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

void Departures::add(WorldState& world, FoundActor actor) {
    const ActorRecord& record = actor.record();
    const Exposure exposure = exposure_of(world, actor);
    const FoundActor parent = world.actors.find(record.is_child ? record.owner_actor : Handle{});
    const bool parent_is_torn = parent && (parent.record().tearing_off || parent.record().torn_off);
    Departure departure{
        .handle = actor.handle(),
        .owner = record.owner,
        .torn_off = record.torn_off,
        .temporary = record.temporary,
        .unranked = actor.pool->exposures[actor.place].kind == Exposure::Kind::owner_alone || record.placed,
        .life_span = world.timers.time_left(record.life_timer),
        .torn_parent = parent_is_torn ? record.owner_actor : Handle{},
        .is_shared = !exposure.secret && !exposure.spatial,
        .first_sight = sights_.size(),
        .first_lane = lanes_.size()};
    const auto note_sight = [&](PlayerId player) {
        const Sight sight =
            sight_of(world, actor, exposure.spatial ? onlooker_of(world, player) : Onlooker{player});
        if (sight != Sight::hidden) sights_.emplace_back(player, sight);
    };
    if (exposure.kind == Exposure::Kind::owner_alone) {
        if (record.owner) note_sight(record.owner);
    } else if (!departure.is_shared) {
        world.ownership.for_each_player(note_sight);
    }
    departure.sight_count = sights_.size() - departure.first_sight;
    departures_.push_back(departure);

    adjusted_.resize(actor.type().fields.size());
    actor.pool->contents.capture(actor.place, actor.object(), adjusted_);
    for (FiringLog& log : actor.pool->contents.firings())
        log.capture(actor.place, actor.object(), world.tick);
    for (const bool for_owner : {false, true}) append_row(actor.type().layout_for(for_owner), actor, lanes_);
}

void Departures::sort() {
    std::ranges::sort(departures_, {}, &Departure::handle);
}

void Departures::clear() {
    departures_.clear();
    sights_.clear();
    lanes_.clear();
}

const Departures::Departure* Departures::find(Handle actor) const {
    const auto found = std::ranges::lower_bound(departures_, actor, {}, &Departure::handle);
    return found != departures_.end() && found->handle == actor ? &*found : nullptr;
}

Sight Departures::sight(const Departure& departure, PlayerId player) const {
    if (departure.is_shared) return Sight::visible;
    const std::span run = std::span{sights_}.subspan(departure.first_sight, departure.sight_count);
    const auto found = std::ranges::lower_bound(run, player, {}, &std::pair<PlayerId, Sight>::first);
    return found != run.end() && found->first == player ? found->second : Sight::hidden;
}

Row Departures::last_state(const Departure& departure, const TypeInfo& type, bool for_owner) const {
    const std::size_t first = departure.first_lane + (for_owner ? type.layout_for(false).width() : 0);
    return Row{lanes_}.subspan(first, type.layout_for(for_owner).width());
}

}  // namespace throng::detail
