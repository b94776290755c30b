#include "base/hot.hpp"
#include "replication/plan.hpp"
#include "wire/short_residual_coder.hpp"

namespace throng::detail {
namespace {

using Shape = ResidualCode::Shape;
using Column = std::array<std::uint32_t, max_plan_samples>;

/// Naming a lane costs about this many times the one bit that an unchanged dense lane does.
constexpr std::uint32_t sparse_cost = 7;
/// Wider numbers are judged by their highest bits, which makes them short values.
constexpr std::uint32_t widest_judged = 16;

/// One lane of the sampled rows, side by side, so that vector instructions can try each way to code it.
struct LaneSample {
    std::uint32_t count;
    Column now;
    Column newer;
    Column older;
    Column moves;
    Column residuals;
    /// Of the residuals. It tracks their cost under any good code, and shrugs off outliers.
    std::uint32_t total_width;
};

/// False if the lane changes too seldom to be dense.
bool gather(LaneSample& sample, std::uint32_t lane, std::span<const RowVersions> rows) {
    sample.count = static_cast<std::uint32_t>(rows.size());
    std::uint32_t changes = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        sample.now[i] = rows[i][lane].now;
        sample.newer[i] = rows[i][lane].newer;
        changes += sample.now[i] != sample.newer[i] ? 1 : 0;
    }
    if (sparse_cost * changes < sample.count) return false;
    for (std::size_t i = 0; i < rows.size(); ++i) sample.older[i] = rows[i][lane].older;
    return true;
}

/// As `bits_for`, but it may be one more for a long value.
std::uint32_t rough_width(std::uint32_t value) {
    return exponent(value >> 2 | 1) + std::min(value, 2U) + (value > 3 ? 1 : 0);
}

std::uint32_t total_width(DenseLane dense, const LaneSample& sample) {
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < sample.count; ++i)
        total += rough_width(dense.residual({sample.now[i], sample.newer[i], sample.older[i]}));
    return total;
}

/// Tries less and less of the trend, for as long as that helps.
void choose_trend(DenseLane& dense, const Basis& basis, LaneSample& sample) {
    if (basis.older != 0) dense.set_trend(DenseLane::trend_count - 1, basis);
    sample.total_width = total_width(dense, sample);
    for (DenseLane trial = dense; trial.trend > 0;) {
        trial.set_trend(trial.trend - 1U, basis);
        const std::uint32_t total = total_width(trial, sample);
        if (total > sample.total_width + sample.count / 8) break;
        if (total > sample.total_width) continue;
        sample.total_width = total;
        dense = trial;
    }
}

struct Tally {
    std::uint32_t zeros = 0;
    std::uint32_t zeros_at_rest = 0;
    std::uint32_t move_widths = 0;
};

Tally find_residuals(DenseLane dense, LaneSample& sample) {
    Tally tally;
    for (std::size_t i = 0; i < sample.count; ++i) {
        const std::uint32_t residual = dense.residual({sample.now[i], sample.newer[i], sample.older[i]});
        const std::uint32_t move = dense.move(sample.newer[i], sample.older[i]);
        sample.residuals[i] = residual;
        sample.moves[i] = std::min(move, short_values - 1);
        tally.zeros += residual == 0 ? 1 : 0;
        tally.zeros_at_rest += (residual | move) == 0 ? 1 : 0;
        tally.move_widths += rough_width(move);
    }
    return tally;
}

template <bool Swings>
std::uint32_t cost_of(ResidualCode code, const LaneSample& sample) {
    const std::uint32_t dropped = code.order - std::min<std::uint32_t>(code.order, widest_judged);
    const ShortResidualCoder<Swings> coder{{code.shape, static_cast<std::uint8_t>(code.order - dropped)}};
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < sample.count; ++i) {
        const std::uint32_t residual = sample.residuals[i];
        // Nothing else may become a zero, since a spike codes that in a bit.
        const std::uint32_t judged =
            std::min(std::max(residual >> dropped, std::min(residual, 1U)), short_values - 1);
        const std::uint32_t length = coder(judged, sample.moves[i]).length;
        total += length + (length > 1 ? dropped : 0);
    }
    return total;
}

/// Keeps the cheapest of the codes that it is shown.
struct Contest {
    const LaneSample& sample;
    ResidualCode best{};
    std::uint32_t least = ~0U;

    void try_around(Shape shape, std::uint32_t middle) {
        for (std::uint32_t order = std::max(middle, 1U) - 1;
             order <= std::min(middle + 1, ResidualCode::max_order); ++order) {
            const ResidualCode code{shape, static_cast<std::uint8_t>(order)};
            const std::uint32_t cost =
                shape == Shape::swing ? cost_of<true>(code, sample) : cost_of<false>(code, sample);
            if (cost >= least) continue;
            least = cost;
            best = code;
        }
    }
};

ResidualCode choose_code(const LaneSample& sample, const Tally& tally) {
    const std::uint32_t count = sample.count;
    Contest contest{sample};
    contest.try_around(Shape::bell, sample.total_width / count);
    contest.try_around(Shape::tail, sample.total_width / count);
    if (tally.zeros == count) return contest.best;
    if (5 * tally.zeros >= count)
        contest.try_around(Shape::spike, sample.total_width / (count - tally.zeros));
    if (tally.zeros_at_rest == 0) return contest.best;
    const std::uint32_t restless = count - tally.zeros_at_rest;
    contest.try_around(Shape::stop_and_go, sample.total_width / restless);
    // The order that, halfway to the usual move's width, gives the usual residual's.
    const std::uint32_t twice = 2 * sample.total_width;
    const std::uint32_t swing = (twice - std::min(twice, tally.move_widths)) / restless;
    if (swing < widest_judged) contest.try_around(Shape::swing, swing);
    return contest.best;
}

}  // namespace

THRONG_HOT void fit_plan(Plan& plan, const Layout& layout, const Basis& basis,
                         std::span<const RowVersions> samples) {
    plan.clear();
    if (samples.empty()) return;
    LaneSample sample;  // NOLINT(*-member-init): written before it is read
    for (std::uint32_t lane = 0; lane < layout.width() && !plan.full(); ++lane) {
        // Every viewer reads the lanes of a plan.
        if (layout.lane_audiences[lane] != 0 || !gather(sample, lane, samples)) continue;
        DenseLane dense{.lane = lane, .bits = layout.bits[lane]};
        choose_trend(dense, basis, sample);
        const Tally tally = find_residuals(dense, sample);
        dense.code = choose_code(sample, tally);
        plan.add(dense);
    }
}

}  // namespace throng::detail
