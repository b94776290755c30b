#include "replication/held_firings.hpp"

namespace throng::detail {
namespace {

// A place of a ring is these three words, and then the lanes. Its tick is 0 while it is empty.
constexpr std::size_t held_tick = 0;
constexpr std::size_t held_number = 1;
constexpr std::size_t held_tier = 2;
constexpr std::size_t held_lanes = 3;

std::size_t place_size(const EventInfo& event) {
    return held_lanes + std::max(event.lanes[0].size(), event.lanes[1].size());
}

}  // namespace

HeldFirings::HeldFirings(const Catalog& catalog) {
    for (const TypeInfo& type : catalog.types) {
        Shelf& shelf = shelves_.emplace_back(Shelf{&type});
        for (const EventInfo& event : type.events) {
            shelf.rings.push_back(shelf.record_size);
            shelf.record_size += event.table().burst * place_size(event);
        }
    }
}

std::size_t HeldFirings::Shelf::place_of(std::uint32_t event, std::uint32_t number) const {
    const EventInfo& info = type->events[event];
    return rings[event] + number % info.table().burst * place_size(info);
}

std::uint32_t* HeldFirings::record_for(Handle actor) {
    Shelf& shelf = shelves_[type_of(actor)];
    Record& record = records_[actor.index];
    if (record.generation > actor.generation) return nullptr;
    if (record.generation == 0 && shelf.spare.empty()) {
        record.start = shelf.words.size();
        shelf.words.resize(record.start + shelf.record_size);
    } else if (record.generation == 0) {
        record.start = shelf.spare.back();
        shelf.spare.pop_back();
    }
    if (std::exchange(record.generation, actor.generation) != actor.generation)
        std::fill_n(&shelf.words[record.start], shelf.record_size, 0);
    return &shelf.words[record.start];
}

void HeldFirings::read(BitReader& in, Handle actor, std::uint32_t field, const Label& label) {
    const Shelf& shelf = shelves_[type_of(actor)];
    const std::uint32_t event = shelf.type->fields[field].event;
    const std::vector<Lane>& lanes = shelf.type->events[event].lanes[static_cast<std::size_t>(label.tier)];
    scratch_.resize(lanes.size());
    read_row(in, lanes, scratch_);
    std::uint32_t* const record = in.failed() ? nullptr : record_for(actor);
    if (!record) return;
    std::uint32_t* const place = record + shelf.place_of(event, label.number);
    if (place[held_tick] > label.tick) return;
    place[held_tick] = label.tick;
    place[held_number] = label.number;
    place[held_tier] = static_cast<std::uint32_t>(label.tier);
    std::ranges::copy(scratch_, place + held_lanes);
}

bool HeldFirings::give(FoundActor actor, std::uint32_t field, std::uint32_t count, World& world) const {
    const Handle handle = actor.handle();
    const Record* const record = records_.find(handle.index);
    if (!record || record->generation != handle.generation) return false;
    const Shelf& shelf = shelves_[type_of(handle)];
    const std::uint32_t event = shelf.type->fields[field].event;
    const EventInfo& info = shelf.type->events[event];
    for (std::uint32_t age = 0; age < info.table().burst; ++age) {
        const std::uint32_t number = (count + age) % info.table().modulus;
        const std::uint32_t* const place = &shelf.words[record->start + shelf.place_of(event, number)];
        if (place[held_tick] == 0 || place[held_number] != number) return age > 0;
        const std::uint32_t tier = place[held_tier];
        LaneReader in{{place + held_lanes, info.lanes[tier].size()}, &world};
        info.table().tiers[tier].decode(info.field->tiers[tier].codec, in, actor.object());
    }
    return true;
}

void HeldFirings::forget(std::uint32_t index) {
    const Record* const record = records_.find(index);
    if (!record) return;
    shelves_[type_of({index})].spare.push_back(record->start);
    records_.erase(index);
}

}  // namespace throng::detail
