// The part of World that is about time: it hands on to the timeline.

#include <throng/world/shown.hpp>

#include "world/lifetime.hpp"

namespace throng {

using detail::check;
using detail::FoundActor;

void detail::read_shown(World* world, Handle actor, const void* key, std::uint32_t part, void* value) {
    const FoundActor found = world ? WorldState::of(*world).actors.find(actor) : FoundActor{};
    if (!world || !found) fail("shown() needs an actor that is here: test its Ref first");
    const WorldState& state = WorldState::of(*world);
    const TypeInfo& type = found.type();
    for (const std::uint32_t index : type.interpolated_fields) {
        const FieldTable& field = type.table.fields[index];
        if (field.key != key || field.part < part) continue;
        Blender parts{{.join = state.timeline->shown_parts(found, index)}};
        return field.blending.show(field.tiers[0].codec, found.object(), parts, value);
    }
    fail_on(type.table, "has no such interpolated field: mark it so, or read the member in place of shown()");
}

void World::mark_teleport(Handle actor) {
    state_.check_not_frozen();
    if (const FoundActor found = state_.actors.find(actor)) detail::mark_teleport(state_, found);
}

std::optional<Hit> World::trace(const Ray& ray) const {
    return state_.timeline->trace(ray);
}

std::optional<Hit> World::trace(const Ray& ray, PlayerId shooter, ViewTime seen) const {
    check(is_server(), "only the server rewinds for a player: a client's trace takes just the ray");
    return state_.timeline->trace_for(ray, shooter, seen);
}

ViewTime World::view_time() const {
    return state_.timeline->view_time({});
}

ViewTime World::view_time(Handle actor) const {
    return state_.timeline->view_time(state_.actors.find(actor));
}

std::optional<Point> World::heard_location(Handle actor) const {
    const FoundActor found = state_.actors.find(actor);
    return found && found.record().predicted ? state_.timeline->heard_location(found) : location(actor);
}

void World::set_physics(Physics* physics) {
    state_.physics = physics;
}

void World::set_predicted(Handle actor, bool wanted) {
    check(!is_server(), "set_predicted is for a client: on the server, use ActorOptions::predicted");
    const FoundActor found = state_.actors.find(actor);
    if (!found) return;
    if (wanted && found.type().predicted_fields.empty())
        fail_on(found.type().table, "cannot be predicted, since none of its fields is marked predicted");
    found.record().wants_prediction = wanted;
    found.pool->has_chosen_predictions = true;
    found.record().guessed &= wanted || detail::is_local(found.handle());
}

}  // namespace throng
