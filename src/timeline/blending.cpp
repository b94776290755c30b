#include "timeline/blending.hpp"

#include <algorithm>
#include <numeric>

namespace throng::detail {
namespace {

/// Keeps the old direction where the new one has no length, as halfway between two that are opposite.
void move_unit(std::span<double> unit, const double* difference, double share) {
    double square = 0;
    for (std::size_t i = 0; i < unit.size(); ++i) square += std::pow(unit[i] + share * difference[i], 2);
    if (square < 1e-12) return;
    const double scale = 1 / std::sqrt(square);
    for (std::size_t i = 0; i < unit.size(); ++i) unit[i] = (unit[i] + share * difference[i]) * scale;
}

}  // namespace

void find_difference(BlendParts parts, const double* from, const double* to, double* difference) {
    for (std::size_t first = 0; first < parts.size(); first += parts[first].run) {
        const BlendPart& part = parts[first];
        const std::size_t end = first + part.run;
        // A quaternion and its negative are the same rotation.
        const bool flips = part.kind == BlendPart::Kind::rotation &&
                           std::inner_product(from + first, from + end, to + first, 0.0) < 0;
        for (std::size_t i = first; i < end; ++i) difference[i] = (flips ? -to[i] : to[i]) - from[i];
        if (part.kind == BlendPart::Kind::angle)
            difference[first] = std::remainder(difference[first], part.turn);
    }
}

void add_difference(BlendParts parts, double* pose, const double* difference, double share) {
    for (std::size_t first = 0; first < parts.size(); first += parts[first].run) {
        const BlendPart& part = parts[first];
        const auto is_zero = [](double value) { return value == 0; };
        // What does not move stays exact.
        if (share == 0 || std::all_of(difference + first, difference + first + part.run, is_zero)) continue;
        if (part.kind >= BlendPart::Kind::direction) {
            move_unit({pose + first, part.run}, difference + first, share);
        } else {
            pose[first] += share * difference[first];
            if (part.kind == BlendPart::Kind::angle) pose[first] = std::remainder(pose[first], part.turn);
        }
    }
}

}  // namespace throng::detail
