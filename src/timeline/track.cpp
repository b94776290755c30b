#include "timeline/track.hpp"

#include "world/row_encoding.hpp"

namespace throng::detail {
namespace {

void decode_predicted(WorldState& world, FoundActor actor, std::uint32_t field, Row lanes) {
    const CodingTable& coding = actor.type().table.fields[field].tiers[0];
    LaneReader in{lanes, &world.world};
    coding.decode(coding.codec, in, actor.object());
}

void encode_predicted(FoundActor actor, std::span<std::uint32_t> row) {
    void* const object = actor.object();
    for (const std::uint32_t field : actor.type().predicted_fields) {
        const CodingTable& coding = actor.type().table.fields[field].tiers[0];
        const FieldInfo& info = actor.type().fields[field];
        const std::span lanes = row.subspan(info.first_predicted_lane, info.lanes.size());
        coding.encode(coding.codec, {&object, 1}, {lanes.data(), lanes.size(), 0});
        clamp_row(info.lanes, lanes);
    }
    row.back() = actor.record().cuts;
}

}  // namespace

Track::Track(FoundActor found, Tick capacity)
    : actor(found.handle()),
      type_(&found.type()),
      capacity_(capacity),
      width_(type_->predicted_width + 1),
      rows_(capacity * width_),
      heard_row_(width_),
      compared_(width_) {
    encode_predicted(found, heard_row_);
}

void Track::save(WorldState& world, FoundActor found, Tick tick) {
    encode_predicted(found, row(tick));
    restore(world, found, tick);
}

void Track::write_members(WorldState& world, FoundActor found, Row lanes) const {
    for (const std::uint32_t field : type_->predicted_fields) {
        const FieldInfo& info = type_->fields[field];
        decode_predicted(world, found, field, lanes.subspan(info.first_predicted_lane, info.lanes.size()));
    }
    found.record().cuts = static_cast<std::uint8_t>(lanes.back());
}

/// A sample from a farther tier has other lanes, and says nothing here.
void Track::lay_over(const Sample& sample, std::span<std::uint32_t> lanes) const {
    if (sample.layout.detail > Detail::foreground) return;
    for (const FieldSpan& span : sample.layout.fields) {
        if (span.field->predicted && span.is_open_in(sample.row))
            std::ranges::copy(sample.row.subspan(span.first, span.width),
                              &lanes[type_->fields[span.index].first_predicted_lane]);
    }
    if (sample.layout.is_timed) lanes.back() = Mark::of(sample.row).cuts;
}

bool Track::differs(const Sample& sample, Tick tick) {
    std::ranges::copy(row(tick), compared_.begin());
    lay_over(sample, compared_);
    return !std::ranges::equal(compared_, row(tick));
}

bool Track::take(const Sample& sample, Tick tick) {
    const bool differed = differs(sample, tick);
    lay_over(sample, row(tick));
    lay_over(sample, heard_row_);
    heard_at_ = sample.tick;
    heard_detail_ = sample.layout.detail;
    pinned = tick;
    doubted_since = 0;
    return differed;
}

void copy_predicted(WorldState& world, void* from, FoundActor to) {
    for (const std::uint32_t field : to.type().predicted_fields)
        decode_predicted(world, to, field, encode_field(to.type(), field, from, world.scratch));
}

}  // namespace throng::detail
