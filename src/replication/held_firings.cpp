#include "replication/held_firings.hpp"

namespace throng::detail {
namespace {

// A place of a ring is these two words, and then the lanes. Its tick is 0 while it is empty.
constexpr std::size_t held_tick = 0;
constexpr std::size_t held_number = 1;
constexpr std::size_t held_lanes = 2;

constexpr std::array tiers_with_payloads{Tier::foreground, Tier::midground};

std::size_t place_size(const EventInfo& event, Tier tier) {
    return held_lanes + event.lanes[static_cast<std::size_t>(tier)].size();
}

}  // namespace

HeldFirings::HeldFirings(const Catalog& catalog) {
    for (const TypeInfo& type : catalog.types) {
        Shelf& shelf = shelves_.emplace_back(Shelf{&type});
        for (const EventInfo& event : type.events) {
            for (const Tier tier : tiers_with_payloads) {
                shelf.rings.push_back(shelf.record_size);
                shelf.record_size += event.table().burst * place_size(event, tier);
            }
        }
    }
}

std::size_t HeldFirings::Shelf::place_of(std::uint32_t event, Tier tier, std::uint32_t number) const {
    const EventInfo& info = type->events[event];
    return rings[event * tiers_with_payloads.size() + static_cast<std::size_t>(tier)] +
           number % info.table().burst * place_size(info, tier);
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
    std::uint32_t* const place = record + shelf.place_of(event, label.tier, label.number);
    if (place[held_tick] > label.tick) return;
    place[held_tick] = label.tick;
    place[held_number] = label.number;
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
        const auto place_in = [&](Tier tier) {
            return &shelf.words[record->start + shelf.place_of(event, tier, number)];
        };
        const auto heard_at = [&](Tier tier) {
            return place_in(tier)[held_number] == number ? place_in(tier)[held_tick] : 0;
        };
        const Tier latest = std::ranges::max(tiers_with_payloads, {}, heard_at);
        if (heard_at(latest) == 0) return age > 0;
        const auto tier = static_cast<std::size_t>(latest);
        LaneReader in{{place_in(latest) + held_lanes, info.lanes[tier].size()}, &world};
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
