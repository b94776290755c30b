#include "interest/view_list.hpp"

namespace throng::detail {
namespace {

/// A slot tells of a death for this long before it is used again. A client that misses that still learns of
/// it, but later.
constexpr Tick mourning_ticks = 16;

constexpr std::uint32_t own_block_slots = 16;

constexpr std::uint32_t divide_up(std::uint32_t total, std::uint32_t part) {
    return (total + part - 1) / part;
}

/// A tier that takes several blocks gets a number of them that spreads evenly over its period.
std::uint32_t block_capacity(const Layout& layout, Band band, const TierPlan& plan) {
    if (band == Band::own) return std::min(layout.view_rows, own_block_slots);
    if (band == Band::far) return layout.view_rows;
    const bool near = band == Band::foreground;
    const std::uint32_t size = near ? plan.foreground_size : plan.midground_size;
    const Tick period = near ? plan.foreground_period : plan.midground_period;
    const std::uint32_t with_spares = size + size / 16 + 4;
    const std::uint32_t blocks = divide_up(with_spares, layout.view_rows);
    return divide_up(with_spares, blocks < period ? blocks : divide_up(blocks, period) * period);
}

std::int8_t grade_of(const History& history, std::uint32_t row) {
    const Exposures& exposures = history.pool().exposures;
    return exposures.ever_listed() ? exposures[row].grade : std::int8_t{0};
}

bool suits(const ViewBlock& block, const History& history, Band band, std::int8_t grade) {
    return block.history == &history && block.band == band && block.grade == grade;
}

}  // namespace

const Layout& layout_in(const TypeInfo& type, Band band) {
    switch (band) {
        case Band::own: return type.layout_for(true);
        case Band::foreground: return type.layout(Detail::foreground);
        case Band::midground: return type.layout(Detail::midground);
        case Band::far:
        case Band::page: break;
    }
    return type.far_layout();
}

void ViewList::sweep_all(Tick now) {
    for (std::uint32_t number = 0; number < block_count(); ++number) sweep(number, now);
}

void ViewList::sweep_slots(std::uint32_t number, Tick now) {
    const History& history = *blocks_[number].history;
    const std::span<const Slot> all = slots(number);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        if (all[i].occupied() && history.life_changed_at(all[i].entry) > all[i].since)
            vacate({number, i}, all[i].entry | Slot::vacant | Slot::died, now);
    }
    blocks_[number].swept_at = now;
}

void ViewList::vacate(Position position, std::uint32_t entry, Tick now) {
    ViewBlock& block = blocks_[position.block];
    slots_[block.first_slot + position.slot] = {entry, now};
    block.full_up_to = std::min(block.full_up_to, static_cast<std::uint16_t>(position.slot));
    block.changed_at = now;
}

void ViewList::set_outside(Position position, Audiences outside, Tick now) {
    ViewBlock& block = blocks_[position.block];
    if (std::exchange(outside_[block.first_slot + position.slot], outside) != outside)
        slots_[block.first_slot + position.slot].since = block.changed_at = now;
}

std::optional<std::uint32_t> ViewList::take_slot(ViewBlock& block, std::uint32_t row, Tick now) {
    Slot* const first = slots_.data() + block.first_slot;
    while (block.full_up_to < block.capacity && first[block.full_up_to].occupied()) ++block.full_up_to;
    for (std::uint16_t i = block.full_up_to; i < block.capacity; ++i) {
        Slot& slot = first[i];
        if (slot.occupied() || (slot.tells_of_death() && now - slot.since < mourning_ticks)) continue;
        slot = {row, now};
        block.size = std::max(block.size, static_cast<std::uint16_t>(i + 1));
        block.changed_at = now;
        return i;
    }
    return std::nullopt;
}

ViewList::Position ViewList::add(const History& history, Band band, std::uint32_t row, const TierPlan& plan,
                                 Tick now) {
    const std::int8_t grade = grade_of(history, row);
    for (std::uint32_t number = 0; number < block_count(); ++number) {
        ViewBlock& block = blocks_[number];
        if (!suits(block, history, band, grade)) continue;
        if (const auto slot = take_slot(block, row, now)) return {number, *slot};
    }
    const std::uint32_t capacity = block_capacity(history.layout(), band, plan);
    blocks_.push_back({.history = &history,
                       .first_slot = static_cast<std::uint32_t>(slots_.size()),
                       .capacity = static_cast<std::uint16_t>(capacity),
                       .band = band,
                       .grade = grade,
                       .swept_at = now});
    // Not doubled: these lists are most of a large server's memory.
    slots_.reserve(slots_.size() + capacity);
    slots_.resize(slots_.size() + capacity);
    if (history.layout().audiences != 0) outside_.resize(slots_.size());
    return {block_count() - 1, *take_slot(blocks_.back(), row, now)};
}

bool ViewList::add_in_phase(const History& history, Band band, std::uint32_t row, Tick period, Tick remainder,
                            Tick now) {
    for (std::uint32_t number = remainder; number < block_count(); number += period) {
        ViewBlock& block = blocks_[number];
        if (suits(block, history, band, grade_of(history, row)) && take_slot(block, row, now)) return true;
    }
    return false;
}

std::optional<ViewList::Position> ViewList::find(const History& history, Band band, std::uint32_t row) const {
    for (std::uint32_t number = 0; number < block_count(); ++number) {
        if (blocks_[number].history != &history || blocks_[number].band != band) continue;
        const std::span<const Slot> all = slots(number);
        const auto found = std::ranges::find(all, row, &Slot::entry);
        if (found != all.end()) return Position{number, static_cast<std::uint32_t>(found - all.begin())};
    }
    return std::nullopt;
}

}  // namespace throng::detail
