// The poses that are drawn. display_samples.cpp takes the server's samples in.

#include "timeline/display.hpp"

#include "timeline/ticks.hpp"

namespace throng::detail {

Display::Display(WorldState& world, Duration smoothing)
    : world_(world), smoothing_(smoothing), trails_(world.catalog.types.size()) {
    std::size_t most = 0;
    for (const TypeInfo& type : world.catalog.types) most = std::max(most, type.blend_parts.size());
    pose_ = incoming_ = other_ = spare_ = std::vector<double>(most);
}

Display::Trail& Display::trail_of(FoundActor actor) {
    std::vector<Trail>& trails = trails_[actor.type().index];
    if (actor.place >= trails.size()) trails.resize(actor.pool->places());
    Trail& trail = trails[actor.place];
    // Also for an actor that comes back, which has the same handle.
    if (std::exchange(actor.record().has_trail, true)) return trail;
    trail.samples.clear();
    trail.predictions.clear();
    trail.pace = {};
    trail.offset_at.reset();
    trail.is_held = false;
    return trail;
}

double Display::lag_of(const Pace& pace) const {
    return blended_lag(pace.former_lag, pace.interval - 1, frame_.view - pace.changed_at);
}

double Display::reach_of(const Pace& pace) const {
    const Duration span = std::clamp<Duration>(pace.interval * world_.tick_length, 100ms, 250ms);
    return pace.extrapolates ? ticks_in(span, world_.tick_length) : 0;
}

/// Leaves it in `pose_`, and returns its cuts; or nothing, if the actor has no keys.
std::optional<std::uint8_t> Display::find_pose(FoundActor actor, const Trail& trail) {
    const TypeInfo& type = actor.type();
    std::optional<std::uint8_t> cuts;
    if (!trail.samples.empty()) {
        cuts = trail.samples.pose_at(type.blend_parts, frame_.view - lag_of(trail.pace), reach_of(trail.pace),
                                     pose_.data(), spare_.data());
    }
    if (!actor.record().predicted || trail.predictions.empty()) return cuts;
    const std::uint8_t predicted_cuts =
        trail.predictions.pose_at(type.blend_parts, frame_.predicted, 0, other_.data(), spare_.data());
    for (const std::uint32_t field : type.interpolated_fields) {
        const FieldInfo& info = type.fields[field];
        if (!cuts || type.table.fields[field].predicted)
            std::copy_n(other_.data() + info.first_part, info.part_count, pose_.data() + info.first_part);
    }
    return predicted_cuts;
}

std::optional<std::uint8_t> Display::find_smoothed_pose(FoundActor actor, const Trail& trail) {
    const std::optional<std::uint8_t> cuts = find_pose(actor, trail);
    if (cuts != trail.offset_cuts || !trail.offset_at || frame_.now - *trail.offset_at >= smoothing_)
        return cuts;
    const double left = 1 - std::max(0.0, ticks_in(frame_.now - *trail.offset_at, smoothing_));
    add_difference(actor.type().blend_parts, pose_.data(), trail.offset.data(), left * left);
    return cuts;
}

void Display::before_jump(FoundActor actor) {
    if (actor.type().blend_parts.empty() || smoothing_ == Duration{}) return;
    Trail& trail = trail_of(actor);
    const std::optional<std::uint8_t> cuts = trail.is_held ? std::nullopt : find_smoothed_pose(actor, trail);
    if (!cuts) return;
    trail.offset.assign(pose_.begin(), pose_.begin() + std::ssize(actor.type().blend_parts));
    trail.offset_cuts = *cuts;
    trail.offset_at.reset();
    trail.is_held = true;
}

void Display::after_jump(FoundActor actor) {
    if (actor.type().blend_parts.empty()) return;
    Trail& trail = trail_of(actor);
    if (!std::exchange(trail.is_held, false) || find_pose(actor, trail) != trail.offset_cuts) return;
    find_difference(actor.type().blend_parts, pose_.data(), trail.offset.data(), trail.offset.data());
    trail.offset_at = frame_.now;
}

void Display::after_replay(FoundActor actor, Tick base) {
    // The first news of a teleport may be a few lost ticks after it.
    constexpr Tick lost_ticks = 4;
    after_jump(actor);
    if (actor.type().blend_parts.empty()) return;
    // What was corrected may be where the teleport led.
    Trail& trail = trail_of(actor);
    if (trail.cut_at && *trail.cut_at + lost_ticks >= base) trail.offset_at.reset();
}

/// Leaves the pose in `incoming_`.
void Display::read_members(FoundActor actor) {
    Blender parts{{.split = incoming_.data()}};
    for (const std::uint32_t index : actor.type().interpolated_fields) {
        const FieldTable& field = actor.type().table.fields[index];
        field.blending.blend(field.tiers[0].codec, actor.object(), parts);
    }
}

void Display::note_prediction(FoundActor actor, Tick tick) {
    const TypeInfo& type = actor.type();
    if (type.blend_parts.empty()) return;
    read_members(actor);
    Keys& keys = trail_of(actor).predictions;
    if (!keys.empty() && keys.newest().tick != tick && keys.newest().tick + 1 != tick) keys.clear();
    if (!keys.empty() && keys.newest().cuts != actor.record().cuts) trail_of(actor).cut_at = tick;
    keys.add({tick, actor.record().cuts}, std::span{incoming_}.first(type.blend_parts.size()));
    keys.forget_before(frame_.predicted);
}

const double* Display::shown(FoundActor actor, std::uint32_t field) {
    const FieldInfo& info = actor.type().fields[field];
    const ActorRecord& record = actor.record();
    const bool is_written_here = record.role == Role::authority || (record.owner && info.write_call);
    if (info.part_count == 0 || is_written_here || !find_smoothed_pose(actor, trail_of(actor)))
        return nullptr;
    return pose_.data() + info.first_part;
}

double Display::time_of(FoundActor actor) {
    if (actor.record().predicted) return frame_.predicted;
    return actor.type().blend_parts.empty() ? frame_.view : frame_.view - lag_of(trail_of(actor).pace);
}

}  // namespace throng::detail
