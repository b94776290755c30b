// How the server's samples become an actor's keys, and set its pace.

#include "timeline/display.hpp"
#include "timeline/ticks.hpp"

namespace throng::detail {

void Display::follow(FoundActor actor, const Sample& sample) {
    Trail& trail = trail_of(actor);
    const Mark mark = Mark::of(sample.row);
    const Tick interval = interval_for(actor, sample, mark.period);
    read_sample(actor, trail, sample);
    // It has run out of samples, and shows a guess that the new one will not quite agree with.
    const bool jumps =
        !trail.samples.empty() &&
        (interval != trail.pace.interval || frame_.view - lag_of(trail.pace) > trail.samples.newest().tick);
    if (jumps) before_jump(actor);
    if (trail.samples.empty() || interval != trail.pace.interval)
        set_interval(trail, interval, sample.layout.detail);
    trail.pace.own_period = mark.period;
    // These send no sample to say that they have stopped.
    trail.pace.extrapolates = !mark.grouped && mark.period == 1;
    add_sample(trail, sample);
    if (jumps) after_jump(actor);
    reach_ = std::max(reach_, interval + static_cast<Tick>(2 * reach_of(trail.pace)) + 1);
}

Tick Display::interval_for(FoundActor actor, const Sample& sample, Tick own_period) const {
    const Detail detail = sample.layout.detail;
    if (!actor.type().tiered || actor.record().owner || detail == Detail::owner) return own_period;
    return std::max<Tick>(periods_[static_cast<std::size_t>(tier_of(detail))], 1) + own_period - 1;
}

void Display::set_interval(Trail& trail, Tick interval, Detail detail) {
    Pace& pace = trail.pace;
    double lag = interval - 1;
    if (!trail.samples.empty()) {
        // Before its first key there is nothing to catch up on, and the server blends only from the next
        // tier.
        const double since_first = frame_.view - trail.samples.oldest().tick;
        const double most = detail <= Detail::foreground ? periods_[1] - 1 : since_first;
        lag = std::min(lag_of(pace), std::max(lag, std::min(since_first, most)));
    }
    pace = {interval, pace.own_period, lag, frame_.view, pace.extrapolates};
}

/// Leaves the pose in `incoming_`. What the sample does not carry stays as it was.
void Display::read_sample(FoundActor actor, const Trail& trail, const Sample& sample) {
    const TypeInfo& type = actor.type();
    if (trail.samples.empty()) {
        read_members(actor);
    } else {
        std::ranges::copy(trail.samples.newest_pose(), incoming_.begin());
    }
    const auto tier = static_cast<std::size_t>(tier_of(sample.layout.detail));
    for (const FieldSpan& span : sample.layout.fields) {
        const FieldTable& field = *span.field;
        if (!field.interpolated || field.conditions.initial_only || !span.is_open_in(sample.row)) continue;
        LaneReader in{sample.row.subspan(span.first, span.width), &world_.world};
        Blender parts{{.split = incoming_.data() + type.fields[span.index].first_part}};
        field.blending.read[tier](field.tiers[0].codec, span.coding->codec, in, actor.object(), parts);
    }
}

void Display::add_sample(Trail& trail, const Sample& sample) {
    const Pace& pace = trail.pace;
    Keys& keys = trail.samples;
    const std::span pose =
        std::span{incoming_}.first(world_.catalog.types[sample.layout.type].blend_parts.size());
    // A slow actor's values are from its last turn, whenever its block is sent.
    Keys::Stamp stamp{sample.tick - sample.tick % pace.own_period, Mark::of(sample.row).cuts,
                      sample.layout.detail};
    if (keys.empty()) return keys.add(stamp, pose);

    Keys::Stamp last = keys.newest();
    if (stamp.tick <= last.tick) {
        if (stamp.cuts == last.cuts && std::ranges::equal(pose, keys.newest_pose())) return;
        stamp.tick = std::max(sample.tick, last.tick);
    }
    // What rests is not sent, so it was still in its old place one interval ago.
    const Tick gap = stamp.tick - last.tick;
    if (gap > pace.interval && (keys.is_at_rest() || (!pace.extrapolates && gap > 2 * pace.interval))) {
        last.tick = stamp.tick - pace.interval;
        std::ranges::copy(keys.newest_pose(), other_.begin());
        keys.add(last, std::span{other_}.first(pose.size()));
    }
    keys.forget_before(frame_.view - lag_of(pace));
    keys.add(stamp, pose);
}

}  // namespace throng::detail
