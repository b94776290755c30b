#include "replication/page_coder.hpp"

#include "base/hot.hpp"
#include "wire/short_residual_coder.hpp"
#include "wire/subset.hpp"

namespace throng::detail {
namespace {

/// What is known of each row after some of its lanes.
struct Progress {
    template <class T>
    using ByRow = std::array<T, Subset::max_universe>;

    ByRow<std::uint64_t> bits;
    ByRow<std::uint32_t> length;
    /// Not 0 if a dense lane changed.
    ByRow<std::uint32_t> changed;
    /// Not 0 if the row needs more than this file does.
    ByRow<std::uint32_t> special;
};

template <bool Swings>
void add_dense_lane(Progress& __restrict rows, std::size_t count, DenseLane dense, const RowVersions& page) {
    const std::uint32_t* __restrict const now = page.now + dense.lane * page.stride;
    const std::uint32_t* __restrict const newer = page.newer + dense.lane * page.stride;
    const std::uint32_t* __restrict const older = page.older + dense.lane * page.stride;
    const ShortResidualCoder<Swings> coder{dense.code};
    for (std::size_t i = 0; i < count; ++i) {
        const LaneVersions value{now[i], newer[i], older[i]};
        const auto code = coder(dense.residual(value), dense.move(value.newer, value.older));
        rows.bits[i] |= std::uint64_t{code.bits} << std::uint64_t{rows.length[i] % 64};
        rows.length[i] += code.length;
        rows.changed[i] |= now[i] ^ newer[i];
        rows.special[i] |= code.too_long;
    }
}

void add_other_lane(Progress& __restrict rows, std::size_t count, std::uint32_t lane,
                    const RowVersions& page) {
    const std::uint32_t* __restrict const now = page.now + lane * page.stride;
    const std::uint32_t* __restrict const newer = page.newer + lane * page.stride;
    for (std::size_t i = 0; i < count; ++i) rows.special[i] |= now[i] ^ newer[i];
}

}  // namespace

THRONG_HOT void code_page_rows(const Layout& layout, const Plan& plan, const RowVersions& page,
                               std::span<RowCode> codes) {
    const std::size_t count = codes.size();
    Progress rows;  // NOLINT(*-member-init): only the part in use is cleared
    std::fill_n(rows.bits.begin(), count, 0);
    for (auto* const column : {&rows.length, &rows.changed, &rows.special})
        std::fill_n(column->begin(), count, 0);

    std::span<const DenseLane> dense = plan.lanes();
    for (std::uint32_t lane = 0; lane < layout.width(); ++lane) {
        if (!dense.empty() && dense.front().lane == lane) {
            if (dense.front().code.shape == ResidualCode::Shape::swing) {
                add_dense_lane<true>(rows, count, dense.front(), page);
            } else {
                add_dense_lane<false>(rows, count, dense.front(), page);
            }
            dense = dense.subspan(1);
        } else {
            add_other_lane(rows, count, lane, page);
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t special = rows.special[i] | (rows.length[i] > RowCode::max_length ? 1U : 0U);
        const bool plain = (special == 0 ? rows.changed[i] : 0) != 0;
        codes[i] = RowCode::of_bits(rows.bits[i], rows.length[i])
                       .only_if(plain)
                       .or_idle_if((special | rows.changed[i]) == 0);
    }
}

}  // namespace throng::detail
