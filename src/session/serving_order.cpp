#include "session/serving_order.hpp"

#include <cmath>
#include <limits>

namespace throng::detail {
namespace {

constexpr unsigned bits_an_axis = 8;
constexpr double last_step = (1U << bits_an_axis) - 1;

/// The least cube around all viewpoints.
struct ViewpointCube {
    Point corner{};
    double side = 0;
};

ViewpointCube cube_around(const Connections& connections) {
    constexpr float most = std::numeric_limits<float>::max();
    ViewpointCube cube{{most, most, most}};
    Point far_corner{-most, -most, -most};
    for (const auto& connection : connections.all()) {
        const std::optional<Point>& viewpoint = connection->recipient.viewer.viewpoint;
        for (std::size_t axis = 0; viewpoint && axis < 3; ++axis) {
            cube.corner[axis] = std::min(cube.corner[axis], (*viewpoint)[axis]);
            far_corner[axis] = std::max(far_corner[axis], (*viewpoint)[axis]);
            cube.side = std::max(cube.side, double{far_corner[axis]} - cube.corner[axis]);
        }
    }
    return cube;
}

/// The axes' bits in turn, so that near places mostly get near numbers.
std::uint32_t place_on_curve(const Point& point, const ViewpointCube& cube) {
    std::uint32_t place = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
        const double share = (double{point[axis]} - cube.corner[axis]) / cube.side;
        const auto step = static_cast<std::uint32_t>(share > 0 ? std::min(share, 1.0) * last_step : 0);
        for (unsigned bit = 0; bit < bits_an_axis; ++bit) place |= (step >> bit & 1) << (3 * bit + axis);
    }
    return place;
}

}  // namespace

void sort_for_serving(Connections& connections, double tick_rate) {
    const ViewpointCube cube = cube_around(connections);
    connections.sort([&](const Connection& connection) {
        const std::chrono::duration<double> round_trip = connection.recipient.link.stats().round_trip;
        const auto ticks =
            static_cast<std::uint32_t>(std::lround(std::min(round_trip.count() * tick_rate, last_step)));
        const std::optional<Point>& viewpoint = connection.recipient.viewer.viewpoint;
        return ticks << 3 * bits_an_axis |
               (viewpoint && cube.side > 0 ? place_on_curve(*viewpoint, cube) : 0);
    });
}

}  // namespace throng::detail
