#include "arena/rules/battle/front.hpp"

#include <algorithm>

namespace throng::arena {

std::optional<Side> Front::holder(int post) const {
    if (std::abs(holds[post]) < firm_hold / 2) return std::nullopt;
    return holds[post] < 0 ? Side::west : Side::east;
}

void Front::advance(const Presence& presence) {
    constexpr int greatest_gain = 3;
    for (int post = 0; post < post_count; ++post) {
        const int lead = std::clamp(presence[post][1] - presence[post][0], -greatest_gain, greatest_gain);
        holds[post] = std::clamp(holds[post] + lead, -firm_hold, firm_hold);
        if (const std::optional<Side> side = holder(post)) ++scores[static_cast<std::size_t>(*side)];
    }
    if (std::ranges::max(scores) < winning_score) return;
    if (scores[0] != scores[1]) ++victories[scores[0] > scores[1] ? 0 : 1];
    holds = {};
    scores = {};
}

}  // namespace throng::arena
