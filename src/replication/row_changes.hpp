#pragma once

// A changed row on the wire: the residuals of the plan's dense lanes, then a list of its other changed lanes
// if it has any.

#include "replication/meter.hpp"
#include "replication/plan.hpp"
#include "snapshot/history.hpp"

namespace throng::detail {

inline void write_dense_lanes(BitWriter& out, const Plan& plan, const RowVersions& row) {
    for (const DenseLane& dense : plan.lanes()) {
        const LaneVersions value = row[dense.lane];
        dense.code_after(value.newer, value.older).write(out, dense.residual(value));
    }
}

/// `row` holds the newer baseline, and is brought up to date.
inline void read_dense_lanes(BitReader& in, const Layout& layout, const Plan& plan, std::uint32_t* row,
                             const std::uint32_t* older) {
    for (const DenseLane& dense : plan.lanes()) {
        const ResidualCode code = dense.code_after(row[dense.lane], older[dense.lane]);
        const std::uint32_t value =
            dense.predict(row[dense.lane], older[dense.lane]) + unzigzag(code.read(in));
        row[dense.lane] = value & static_cast<std::uint32_t>(low_bits(dense.bits));
        if (row[dense.lane] > layout.lanes[dense.lane].max) in.reject();
    }
}

/// The lanes of a layout that a viewer gets.
struct VisibleLanes {
    const Layout& layout;
    Audiences outside;

    bool has(std::uint32_t lane) const { return (layout.lane_audiences[lane] & outside) == 0; }
};

/// Whether one of those changed after a tick.
bool changed_after(const History& history, std::uint32_t row, Tick after, Audiences outside);

/// Lists the lanes outside the plan that differ from the baseline. There must be one.
void write_sparse_lanes(BitWriter& out, VisibleLanes visible, const Plan& plan, const RowVersions& row);

/// Lists the lanes that changed after a tick, in full, under an empty plan. There must be one.
void write_patched_lanes(BitWriter& out, const History& history, std::uint32_t row, Tick after,
                         Audiences outside);

/// Reads either list into a row that holds its baseline. The meter may be null.
void read_listed_lanes(BitReader& in, const Layout& layout, const Plan& plan, std::uint32_t* row,
                       Meter* meter);

}  // namespace throng::detail
