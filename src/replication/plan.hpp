#pragma once

#include "replication/basis.hpp"
#include "wire/residual_code.hpp"
#include "world/catalog.hpp"

namespace throng::detail {

/// One lane now and in its two baselines. With only one baseline, `older` is `newer`.
struct LaneVersions {
    std::uint32_t now;
    std::uint32_t newer;
    std::uint32_t older;

    bool changed() const { return now != newer; }
};

/// The same for all lanes of an actor, in the frames of a history.
struct RowVersions {
    const std::uint32_t* now;
    const std::uint32_t* newer;
    const std::uint32_t* older;
    /// From one lane to the next.
    std::size_t stride;

    LaneVersions operator[](std::uint32_t lane) const {
        return {now[lane * stride], newer[lane * stride], older[lane * stride]};
    }
};

/// How a lane that changes in many rows is predicted and coded.
struct DenseLane {
    /// How much of the trend between the baselines is carried on: none, a half, three quarters or all.
    static constexpr unsigned trend_count = 4;

    std::uint32_t lane = 0;
    /// The trend times the age over the gap, in 256ths.
    std::uint32_t gain = 0;
    std::uint8_t bits = 0;
    std::uint8_t trend = 0;
    ResidualCode code;

    void set_trend(unsigned which, const Basis& basis);

    /// In 32 bits, which may wrap: a wild prediction only costs bits.
    std::uint32_t predict(std::uint32_t newer, std::uint32_t older) const {
        const std::uint32_t carried = static_cast<std::uint32_t>(difference(newer, older, bits)) * gain + 128;
        return newer + static_cast<std::uint32_t>(static_cast<std::int32_t>(carried) >> 8);
    }
    /// What `ResidualCode::given` takes.
    std::uint32_t move(std::uint32_t newer, std::uint32_t older) const {
        return zigzag(difference(newer, older, bits));
    }
    ResidualCode code_after(std::uint32_t newer, std::uint32_t older) const {
        return code.given(move(newer, older));
    }
    std::uint32_t residual(LaneVersions value) const {
        return zigzag(difference(value.now, predict(value.newer, value.older), bits));
    }
};

/// The dense lanes of a block, in rising order. Every changed row codes all of them, and names any other
/// lane that changed. A plan travels with its block, so only the sender knows how it is chosen.
class Plan {
public:
    static constexpr std::uint32_t max_lanes = 32;

    std::span<const DenseLane> lanes() const { return {lanes_.data(), size_}; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == max_lanes; }
    void clear() { size_ = 0; }
    void add(const DenseLane& lane) { lanes_[size_++] = lane; }

private:
    std::uint32_t size_ = 0;
    std::array<DenseLane, max_lanes> lanes_;
};

inline constexpr std::size_t max_plan_size = 256;

void write_plan(BitWriter& out, const Plan& plan, const Basis& basis);
void read_plan(BitReader& in, Plan& plan, const Layout& layout, const Basis& basis);

inline constexpr std::size_t max_plan_samples = 96;

/// Chooses the plan that codes some rows, all of which changed, in the fewest bits.
void fit_plan(Plan& plan, const Layout& layout, const Basis& basis, std::span<const RowVersions> samples);

}  // namespace throng::detail
