#include "mesh.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace throng::recast {
namespace {

constexpr int cells_a_radius = 2;
constexpr float most_cells = 2048 * 2048;
/// Recast keeps a corner's coordinates in 16 bits.
constexpr float longest_side = 65'000;

// In cells. These are the values of Recast's own samples.
constexpr int smallest_region = 8 * 8;
constexpr int smallest_unmerged_region = 20 * 20;
constexpr int longest_edge = 40;
constexpr float detail_spacing = 6;
/// Less than a radius, so that a simplified edge stays out of the walls.
constexpr float edge_error = 1;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Takes the triangles through Recast's stages. Each returns whether it worked.
class MeshBuilder {
public:
    MeshBuilder(std::span<const glm::vec3> triangles, const MovementOptions& movement)
        : triangles_(triangles),
          movement_(movement),
          cell_(movement.capsule.radius / cells_a_radius),
          layer_(cell_ / 4) {
        rcCalcBounds(&triangles.front().x, static_cast<int>(triangles.size()), &low_.x, &high_.x);
        high_.y += movement.capsule.height;
    }

    bool fits() const {
        const glm::vec3 cells = (high_ - low_) / glm::vec3{cell_, layer_, cell_};
        return cells.x * cells.z <= most_cells && std::max(cells.x, cells.z) <= longest_side &&
               cells.y < RC_SPAN_MAX_HEIGHT;
    }

    bool rasterize() {
        const std::vector<unsigned char> areas = mark_gentle_slopes();
        glm::ivec2 size{};
        rcCalcGridSize(&low_.x, &high_.x, cell_, &size.x, &size.y);
        return rcCreateHeightfield(&context_, *solid_, size.x, size.y, &low_.x, &high_.x, cell_, layer_) &&
               rcRasterizeTriangles(&context_, &triangles_.front().x, areas.data(),
                                    static_cast<int>(areas.size()), *solid_, climb());
    }

    bool find_room() {
        const int height = static_cast<int>(std::ceil(movement_.capsule.height / layer_));
        rcFilterLowHangingWalkableObstacles(&context_, climb(), *solid_);
        rcFilterLedgeSpans(&context_, height, climb(), *solid_);
        rcFilterWalkableLowHeightSpans(&context_, height, *solid_);
        return rcBuildCompactHeightfield(&context_, height, climb(), *solid_, *open_) &&
               rcErodeWalkableArea(&context_, cells_a_radius, *open_);
    }

    bool make_polygons() {
        return rcBuildDistanceField(&context_, *open_) &&
               rcBuildRegions(&context_, *open_, 0, smallest_region, smallest_unmerged_region) &&
               rcBuildContours(&context_, *open_, edge_error, longest_edge, *contours_) &&
               rcBuildPolyMesh(&context_, *contours_, DT_VERTS_PER_POLYGON, *polygons_) &&
               rcBuildPolyMeshDetail(&context_, *polygons_, *open_, detail_spacing * cell_, 2 * layer_,
                                     *detail_);
    }

    bool is_empty() const { return polygons_->npolys == 0; }

    bool fill(dtNavMesh& mesh) const {
        // Detour passes over a polygon without flags.
        std::fill_n(polygons_->flags, polygons_->npolys, 1);
        dtNavMeshCreateParams tile = describe_tile();
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&tile, &data, &size)) return false;
        if (dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA))) return true;
        dtFree(data);
        return false;
    }

private:
    /// In layers. To Recast a slope is a stair of cells.
    int climb() const {
        const float highest = std::max(movement_.step_height, cell_ * movement_.steepest_slope);
        return static_cast<int>(std::lround(highest / layer_));
    }

    std::vector<unsigned char> mark_gentle_slopes() const {
        std::vector<unsigned char> areas;
        for (std::size_t i = 0; i < triangles_.size(); i += 3) {
            const glm::vec3 normal =
                glm::cross(triangles_[i + 1] - triangles_[i], triangles_[i + 2] - triangles_[i]);
            const bool is_gentle = std::hypot(normal.x, normal.z) < normal.y * movement_.steepest_slope;
            areas.push_back(is_gentle ? RC_WALKABLE_AREA : RC_NULL_AREA);
        }
        return areas;
    }

    dtNavMeshCreateParams describe_tile() const {
        return {.verts = polygons_->verts,
                .vertCount = polygons_->nverts,
                .polys = polygons_->polys,
                .polyFlags = polygons_->flags,
                .polyAreas = polygons_->areas,
                .polyCount = polygons_->npolys,
                .nvp = polygons_->nvp,
                .detailMeshes = detail_->meshes,
                .detailVerts = detail_->verts,
                .detailVertsCount = detail_->nverts,
                .detailTris = detail_->tris,
                .detailTriCount = detail_->ntris,
                .bmin = {polygons_->bmin[0], polygons_->bmin[1], polygons_->bmin[2]},
                .bmax = {polygons_->bmax[0], polygons_->bmax[1], polygons_->bmax[2]},
                .walkableHeight = movement_.capsule.height,
                .walkableRadius = movement_.capsule.radius,
                .walkableClimb = movement_.step_height,
                .cs = cell_,
                .ch = layer_,
                .buildBvTree = true};
    }

    std::span<const glm::vec3> triangles_;
    MovementOptions movement_;
    /// The width and the height of a voxel.
    float cell_;
    float layer_;
    glm::vec3 low_{};
    glm::vec3 high_{};
    rcContext context_{false};
    Owned<rcHeightfield> solid_{rcAllocHeightfield(), rcFreeHeightField};
    Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    Owned<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
    Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
    Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

Result<std::unique_ptr<dtNavMesh>> build_mesh(std::span<const glm::vec3> triangles,
                                              const MovementOptions& movement) {
    const Error barren{"the scenery has nowhere to stand"};
    const Error intricate{"the scenery is too intricate for one navigation mesh"};
    if (triangles.empty()) return barren;
    MeshBuilder builder{triangles, movement};
    if (!builder.fits()) return Error{"the scenery is too large for one navigation mesh"};
    if (!builder.rasterize() || !builder.find_room() || !builder.make_polygons()) return intricate;
    if (builder.is_empty()) return barren;
    auto mesh = std::make_unique<dtNavMesh>();
    if (!builder.fill(*mesh)) return intricate;
    return mesh;
}

}  // namespace throng::recast
