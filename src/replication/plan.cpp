#include "replication/plan.hpp"

namespace throng::detail {
namespace {

using Shape = ResidualCode::Shape;

constexpr unsigned trend_bits = 2;
constexpr unsigned shape_bits = 2;
constexpr unsigned plan_size_order = 2;
/// Each lane's order is sent as a step from the one before, since the axes of a vector have like errors.
constexpr std::uint32_t order_before_first = 3;

/// The last two shapes share a number, and one more bit tells them apart.
void write_shape(BitWriter& out, Shape shape) {
    out.write(static_cast<unsigned>(std::min(shape, Shape::stop_and_go)), shape_bits);
    if (shape >= Shape::stop_and_go) out.write_bool(shape == Shape::swing);
}

Shape read_shape(BitReader& in) {
    const auto shape = static_cast<Shape>(in.read(shape_bits));
    return shape == Shape::stop_and_go && in.read_bool() ? Shape::swing : shape;
}

}  // namespace

void DenseLane::set_trend(unsigned which, const Basis& basis) {
    constexpr std::array<std::uint32_t, trend_count> shares{0, 128, 192, 256};
    trend = static_cast<std::uint8_t>(which);
    gain = which == 0 ? 0 : shares[which] * (basis.frame - basis.newer) / (basis.newer - basis.older);
}

void write_plan(BitWriter& out, const Plan& plan, const Basis& basis) {
    out.write_number(plan.lanes().size(), plan_size_order);
    std::uint32_t next = 0;
    std::uint32_t order = order_before_first;
    for (const DenseLane& dense : plan.lanes()) {
        out.write_number(dense.lane - next);
        if (basis.older != 0) out.write(dense.trend, trend_bits);
        write_shape(out, dense.code.shape);
        out.write_number(zigzag(static_cast<std::int32_t>(dense.code.order - order)));
        order = dense.code.order;
        next = dense.lane + 1;
    }
}

void read_plan(BitReader& in, Plan& plan, const Layout& layout, const Basis& basis) {
    const auto width = static_cast<std::uint32_t>(layout.width());
    std::uint32_t next = 0;
    std::uint32_t order = order_before_first;
    for (std::uint32_t left = in.read_number_up_to(Plan::max_lanes, plan_size_order); left > 0; --left) {
        DenseLane dense{.lane = next + in.read_number_up_to(width)};
        if (basis.older != 0) dense.set_trend(static_cast<unsigned>(in.read(trend_bits)), basis);
        const Shape shape = read_shape(in);
        order += unzigzag(in.read_number_up_to(2 * ResidualCode::max_order));
        if (dense.lane >= width || layout.bits[dense.lane] == 0 || order > ResidualCode::max_order) {
            in.reject();
            return;
        }
        dense.bits = layout.bits[dense.lane];
        dense.code = {shape, static_cast<std::uint8_t>(order)};
        plan.add(dense);
        next = dense.lane + 1;
    }
}

}  // namespace throng::detail
