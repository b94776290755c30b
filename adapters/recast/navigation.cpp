#include <throng/base/check.hpp>
#include <throng/recast.hpp>

#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>

#include "axes.hpp"
#include "islands.hpp"
#include "mesh.hpp"
#include "triangles.hpp"

namespace throng {

using Spot = recast::Islands::Spot;

struct RecastNavigation::State {
    std::unique_ptr<dtNavMesh> mesh;
    recast::Islands islands{*mesh};
    dtNavMeshQuery query;
    dtQueryFilter filter;
    /// How far a place may be off the mesh, in Recast's axes.
    glm::vec3 leeway;
    /// With room for every polygon, so that no way is cut short.
    std::vector<dtPolyRef> corridor;

    State(std::unique_ptr<dtNavMesh> built, Capsule capsule)
        : mesh(std::move(built)),
          leeway(4 * capsule.radius, capsule.height, 4 * capsule.radius),
          corridor(std::as_const(*mesh).getTile(0)->header->polyCount) {}

    std::optional<Spot> find(glm::vec3 place) const {
        if (!std::isfinite(place.x + place.y + place.z)) return std::nullopt;
        const glm::vec3 wanted = recast::to_recast(place);
        Spot spot;
        query.findNearestPoly(&wanted.x, &leeway.x, &filter, &spot.polygon, &spot.place.x);
        return spot.polygon != 0 ? std::optional{spot} : std::nullopt;
    }

    std::vector<glm::vec3> corners_between(const Spot& start, const Spot& end) {
        int length = 0;
        const dtStatus status =
            query.findPath(start.polygon, end.polygon, &start.place.x, &end.place.x, &filter, corridor.data(),
                           &length, static_cast<int>(corridor.size()));
        if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return {};
        std::vector<glm::vec3> corners(length + 2);
        int count = 0;
        query.findStraightPath(&start.place.x, &end.place.x, corridor.data(), length, &corners.front().x,
                               nullptr, nullptr, &count, length + 2);
        corners.resize(count);
        std::ranges::transform(corners, corners.begin(), recast::from_recast);
        return corners;
    }
};

Result<RecastNavigation> RecastNavigation::build(const Scenery& scenery, const MovementOptions& movement) {
    detail::check_scenery(scenery);
    detail::check(movement.capsule.radius > 0 && movement.capsule.height >= 2 * movement.capsule.radius,
                  "a capsule needs a radius above 0, and a height of at least twice that");
    auto mesh = recast::build_mesh(recast::triangles_of(scenery), movement);
    if (!mesh) return mesh.error();
    auto state = std::make_unique<State>(std::move(*mesh), movement.capsule);
    // Detour sizes a hash table at a quarter of the nodes, and numbers them in 16 bits.
    const int nodes = std::clamp(static_cast<int>(state->corridor.size()), 64, 65'535);
    if (dtStatusFailed(state->query.init(state->mesh.get(), nodes)))
        return Error{"there is no memory to search the navigation mesh"};
    return RecastNavigation{std::move(state)};
}

RecastNavigation::RecastNavigation(std::unique_ptr<State> state) : state_(std::move(state)) {}
RecastNavigation::~RecastNavigation() = default;
RecastNavigation::RecastNavigation(RecastNavigation&& other) noexcept = default;
RecastNavigation& RecastNavigation::operator=(RecastNavigation&& other) noexcept = default;

std::vector<glm::vec3> RecastNavigation::path(glm::vec3 from, glm::vec3 to) const {
    const std::optional<Spot> start = state_->find(from);
    const std::optional<Spot> end = state_->find(to);
    if (!start || !end || !state_->islands.are_joined(start->polygon, end->polygon)) return {};
    return state_->corners_between(*start, *end);
}

std::optional<glm::vec3> RecastNavigation::random_point(glm::vec3 from, std::uint32_t seed) const {
    const std::optional<Spot> start = state_->find(from);
    if (!start) return std::nullopt;
    const Spot spot = state_->islands.random_spot(start->polygon, seed);
    glm::vec3 on_ground = spot.place;
    state_->query.closestPointOnPoly(spot.polygon, &spot.place.x, &on_ground.x, nullptr);
    return recast::from_recast(on_ground);
}

}  // namespace throng
