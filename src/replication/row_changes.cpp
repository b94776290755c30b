#include "replication/row_changes.hpp"

namespace throng::detail {
namespace {

/// Writes each changed lane outside the plan: how many such lanes it skips, its value, and whether more
/// follow.
template <class Changed, class WriteValue>
void write_lane_list(BitWriter& out, const Layout& layout, std::span<const DenseLane> dense, Changed changed,
                     WriteValue write) {
    std::uint32_t skipped = 0;
    bool first = true;
    for (std::uint32_t lane = 0; lane < layout.width(); ++lane) {
        if (!dense.empty() && dense.front().lane == lane) {
            dense = dense.subspan(1);
        } else if (changed(lane)) {
            if (!std::exchange(first, false)) out.write_bool(true);
            out.write_number(std::exchange(skipped, 0));
            write(lane);
        } else {
            ++skipped;
        }
    }
    out.write_bool(false);
}

void write_in_full(BitWriter& out, const Lane& lane, std::uint32_t value) {
    out.write_bool(true);
    write_value(out, lane, value);
}

}  // namespace

bool changed_after(const History& history, std::uint32_t row, Tick after, Audiences outside) {
    if (history.changed_at(row) <= after) return false;
    if (outside == 0) return true;
    const VisibleLanes visible{history.layout(), outside};
    for (std::uint32_t lane = 0; lane < visible.layout.width(); ++lane) {
        if (visible.has(lane) && history.lane_changed_at(row, lane) > after) return true;
    }
    return false;
}

void write_sparse_lanes(BitWriter& out, VisibleLanes visible, const Plan& plan, const RowVersions& row) {
    const Layout& layout = visible.layout;
    const auto changed = [&](std::uint32_t lane) { return row[lane].changed() && visible.has(lane); };
    write_lane_list(out, layout, plan.lanes(), changed, [&](std::uint32_t lane) {
        const std::uint32_t step = zigzag(difference(row[lane].now, row[lane].newer, layout.bits[lane]));
        if (2 * bits_for(step) > layout.bits[lane])
            return write_in_full(out, layout.lanes[lane], row[lane].now);
        out.write_bool(false);
        out.write_number(step - 1);
    });
}

void write_patched_lanes(BitWriter& out, const History& history, std::uint32_t row, Tick after,
                         Audiences outside) {
    const Layout& layout = history.layout();
    const VisibleLanes visible{layout, outside};
    write_lane_list(
        out, layout, {},
        [&](std::uint32_t lane) { return history.lane_changed_at(row, lane) > after && visible.has(lane); },
        [&](std::uint32_t lane) { write_in_full(out, layout.lanes[lane], history.newest(row)[lane]); });
}

void read_listed_lanes(BitReader& in, const Layout& layout, const Plan& plan, std::uint32_t* row,
                       Meter* meter) {
    const auto width = static_cast<std::uint32_t>(layout.width());
    std::span<const DenseLane> dense = plan.lanes();
    for (std::uint32_t lane = 0; !in.failed(); ++lane) {
        const std::size_t before = in.bits_left();
        lane += in.read_number_up_to(width);
        for (; !dense.empty() && dense.front().lane <= lane; dense = dense.subspan(1)) ++lane;
        if (lane >= width) break;
        if (in.read_bool()) {
            row[lane] = read_value(in, layout.lanes[lane]);
        } else {
            const std::uint32_t value = row[lane] + unzigzag(in.read_number_up_to(~0U - 1) + 1);
            row[lane] = value & static_cast<std::uint32_t>(low_bits(layout.bits[lane]));
            if (row[lane] > layout.lanes[lane].max) break;
        }
        if (meter) meter->add_to_lane(layout, lane, before - in.bits_left());
        if (!in.read_bool()) return;
    }
    in.reject();
}

}  // namespace throng::detail
