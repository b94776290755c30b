#include "replication/block_format.hpp"
#include "replication/firing_format.hpp"
#include "replication/meter.hpp"
#include "replication/row_changes.hpp"
#include "wire/subset.hpp"

namespace throng::detail {
namespace {

bool travels_in(const TypeInfo& type, Band band) {
    if (band >= Band::far) return band <= Band::page;
    return band == Band::own ? type.needs_own_block() : type.tiered;
}

/// A tick that lies some way before another, and after the start of time; 0 for no way at all.
Tick read_tick_before(BitReader& in, Tick later) {
    const Tick back = in.read_number_up_to(std::max<Tick>(later, 1) - 1, tick_order);
    return back == 0 ? 0 : later - back;
}

std::uint32_t* lanes_of(Frame& frame, const Layout& layout, std::uint32_t slot) {
    return frame.lanes.data() + slot * layout.width();
}

void read_entries(BitReader& in, const BlockHead& head, const Subset& entries, Frame& frame) {
    const Layout& layout = *head.layout;
    const auto row_width = static_cast<unsigned>(head.band != Band::page ? in.read(row_width_bits) : 0);
    if (row_width > row_bits) in.reject();
    for (const std::uint32_t slot : entries.members()) {
        if (in.failed()) return;
        Occupant& occupant = frame.occupants[slot];
        occupant = {.life = read_life(in)};
        if (is_alive(occupant.life)) {
            const std::span row{lanes_of(frame, layout, slot), layout.width()};
            read_row(in, layout.lanes, row);
            if (head.meter && !in.failed()) head.meter->add_row(layout, row);
        }
        if (occupant.life == never_lived) continue;
        occupant.row = head.band == Band::page ? head.number * layout.page_rows + slot
                                               : static_cast<std::uint32_t>(in.read(row_width));
    }
}

/// Reads ahead in a copy, so that the usual path has nothing to count.
void meter_dense_lanes(BitReader in, const BlockHead& head, const Plan& plan, const std::uint32_t* newer,
                       const std::uint32_t* older) {
    for (const DenseLane& dense : plan.lanes()) {
        const std::size_t before = in.bits_left();
        dense.code_after(newer[dense.lane], older[dense.lane]).read(in);
        head.meter->add_to_lane(*head.layout, dense.lane, before - in.bits_left());
    }
}

void read_changes(BitReader& in, const BlockHead& head, const Subset& changed, Frame& frame,
                  const Frame& older) {
    const Layout& layout = *head.layout;
    Plan plan;
    if (head.basis.mode == Basis::Mode::delta) read_plan(in, plan, layout, head.basis);
    std::array<bool, Subset::max_universe> listed{};
    if (!plan.empty()) listed = read_subset(in, changed.size);
    if (changed.positions[changed.size - 1] >= older.occupants.size()) in.reject();
    for (std::uint32_t i = 0; i < changed.size && !in.failed(); ++i) {
        const std::uint32_t slot = changed.positions[i];
        std::uint32_t* const row = lanes_of(frame, layout, slot);
        const std::uint32_t* const older_row = older.lanes.data() + slot * layout.width();
        if (head.meter) meter_dense_lanes(in, head, plan, row, older_row);
        read_dense_lanes(in, layout, plan, row, older_row);
        if (plan.empty() || listed[i]) read_listed_lanes(in, layout, plan, row, head.meter);
    }
}

void read_stayed(BitReader& in, const BlockHead& head, const Subset& stayed, Frame& frame,
                 const Frame& older) {
    if (stayed.size == 0) return;
    const auto idle = read_subset(in, stayed.size);
    Subset changed;
    for (std::uint32_t i = 0; i < stayed.size; ++i) changed.add_if(!idle[i], stayed.positions[i]);
    if (changed.size > 0) read_changes(in, head, changed, frame, older);
}

void read_slots(BitReader& in, const BlockHead& head, Frame& frame, const Frame& older) {
    const auto is_entry = read_subset(in, head.slot_count);
    Subset entries;
    Subset stayed;
    for (std::uint32_t slot = 0; slot < head.slot_count; ++slot) {
        entries.add_if(is_entry[slot], slot);
        stayed.add_if(!is_entry[slot] && is_alive(frame.occupants[slot].life), slot);
    }
    read_stayed(in, head, stayed, frame, older);
    if (entries.size > 0) read_entries(in, head, entries, frame);
}

void read_payloads(BitReader& in, const BlockHead& head, Frame& frame) {
    const Layout& layout = *head.layout;
    const auto has_fired = read_subset(in, head.slot_count);
    for (std::uint32_t slot = 0; slot < head.slot_count && !in.failed(); ++slot) {
        if (!has_fired[slot]) continue;
        const Occupant occupant = frame.occupants[slot];
        if (!is_alive(occupant.life)) return void(in.reject());
        read_firings(in, {index_of(layout.type, occupant.row), generation_of(occupant.life)},
                     {layout, {lanes_of(frame, layout, slot), layout.width()}, frame.tick}, *head.firings,
                     head.meter);
    }
}

}  // namespace

std::optional<BlockHead> read_block_head(BitReader& in, const Catalog& catalog, Tick now) {
    BlockHead head{.band = static_cast<Band>(in.read(band_bits))};
    const std::uint64_t type = in.read_number();
    if (now == 0 || type >= catalog.types.size() || !travels_in(catalog.types[type], head.band))
        return std::nullopt;
    head.layout = &layout_in(catalog.types[type], head.band);
    head.number = in.read_number_up_to(max_rows - 1, block_number_order);
    head.slot_count = static_cast<std::uint32_t>(in.read(bits_for(most_slots(head))));

    Basis& basis = head.basis;
    basis.frame = head.band == Band::page ? now - in.read_number_up_to(now - 1) : now;
    basis.newer = read_tick_before(in, basis.frame);
    if (basis.newer != 0) {
        basis.mode = Basis::Mode::delta;
        basis.older = read_tick_before(in, basis.newer);
    }
    const bool has_rows =
        head.band != Band::page || head.number * most_slots(head) + head.slot_count <= max_rows;
    if (in.failed() || head.slot_count > most_slots(head) || !has_rows) return std::nullopt;
    return head;
}

bool read_block_body(BitReader& in, const BlockHead& head, Frame& frame, const Frame& older) {
    // Blocks only grow, and each new slot is an entry of a bit or more, so a claim alone allocates nothing.
    const std::size_t held = frame.occupants.size();
    if (head.slot_count < held || head.slot_count - held > in.bits_left()) return false;
    frame.tick = head.basis.frame;
    frame.occupants.resize(head.slot_count);
    frame.lanes.resize(head.slot_count * head.layout->width());
    read_slots(in, head, frame, older);
    if (!head.layout->events.empty()) read_payloads(in, head, frame);
    return in.finished();
}

}  // namespace throng::detail
