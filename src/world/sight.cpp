#include "world/sight.hpp"

#include <cmath>

#include "world/links.hpp"

namespace throng::detail {
namespace {

/// Owners and attachments have no cycles of their own, but may form one together.
constexpr unsigned max_leaders = 64;

/// The actor that a player must hold to hold this one, if any.
FoundActor leader_of(WorldState& world, FoundActor actor) {
    const ActorRecord& record = actor.record();
    if (record.relevancy == Relevancy::always) return {};
    if (record.attached_to) return world.actors.find(record.attached_to);
    const bool follows = record.is_child || record.relevancy == Relevancy::with_owner;
    return follows ? world.actors.find(record.owner_actor) : FoundActor{};
}

bool is_in_sight(WorldState& world, FoundActor actor, const std::optional<Point>& eye) {
    const auto& line_of_sight = actor.type().table.line_of_sight;
    const float range = actor.record().cull_distance;
    if (range == 0 && !line_of_sight) return true;
    if (!eye) return false;
    if (range != 0) {
        const std::optional<Point> location = locate(world, actor.handle());
        if (!location || distance_squared(*location, *eye) > range * range) return false;
    }
    return !line_of_sight || line_of_sight(world.world, actor.handle(), *eye);
}

bool is_barred(WorldState& world, FoundActor actor, PlayerId player) {
    const ActorRecord& record = actor.record();
    const auto& filter = actor.type().table.filter;
    return record.relevancy == Relevancy::owner_only ||
           (record.room != 0 && !world.ownership.seat(player).is_in(record.room)) ||
           (filter && !filter(world.world, actor.handle(), player));
}

/// Adds what one actor of a chain of leaders demands.
void narrow(Exposure& exposure, FoundActor actor) {
    const ActorRecord& record = actor.record();
    const TypeTable& table = actor.type().table;
    exposure.secret |= record.remote_role == Role::none;
    if (record.relevancy == Relevancy::always) return;
    exposure.polled |= static_cast<bool>(table.filter);
    exposure.spatial |= record.cull_distance != 0 || table.line_of_sight;
    exposure.secret |=
        record.relevancy == Relevancy::owner_only || record.room != 0 || table.filter || table.line_of_sight;
}

}  // namespace

Onlooker onlooker_of(WorldState& world, PlayerId player) {
    return {player, world.ownership.viewpoint(player, [&](Handle actor) { return locate(world, actor); })};
}

Sight sight_of(WorldState& world, FoundActor actor, const Onlooker& onlooker) {
    Sight sight = Sight::visible;
    for (unsigned step = 0; actor && step < max_leaders; ++step, actor = leader_of(world, actor)) {
        const ActorRecord& record = actor.record();
        if (record.remote_role == Role::none) return Sight::hidden;
        if (record.owner == onlooker.player || record.relevancy == Relevancy::always) break;
        if (is_barred(world, actor, onlooker.player)) return Sight::hidden;
        if (sight == Sight::visible && !is_in_sight(world, actor, onlooker.eye)) sight = Sight::out_of_sight;
    }
    return sight;
}

Exposure exposure_of(WorldState& world, FoundActor actor) {
    using Kind = Exposure::Kind;
    const ActorRecord& record = actor.record();
    if (record.pristine) return {Kind::in_level};
    if (record.remote_role == Role::none || record.relevancy == Relevancy::owner_only)
        return {.kind = Kind::owner_alone, .secret = true};
    Exposure exposure{.always = record.relevancy == Relevancy::always};
    FoundActor next = actor;
    for (unsigned step = 0; next && step < max_leaders; ++step, next = leader_of(world, next))
        narrow(exposure, next);
    if (const float usual = actor.type().table.options.priority; record.priority != usual)
        exposure.grade = static_cast<std::int8_t>(std::lround(2 * std::log2(record.priority / usual)));
    const bool listed = exposure.secret || exposure.spatial || exposure.grade != 0 || record.group != 0 ||
                        actor.type().per_viewer;
    exposure.kind = listed ? Kind::listed : Kind::open;
    return exposure;
}

}  // namespace throng::detail
