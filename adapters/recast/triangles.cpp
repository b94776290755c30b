#include "triangles.hpp"

#include <array>

#include "axes.hpp"

namespace throng::recast {
namespace {

/// It is split on the diagonal from its first corner.
void add_quad(std::vector<glm::vec3>& triangles, const std::array<glm::vec3, 4>& corners) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(to_recast(corners[corner]));
}

void add_box(std::vector<glm::vec3>& triangles, const Box& box) {
    const glm::mat3 axes = glm::mat3_cast(glm::normalize(box.rotation));
    const auto half = [&](int axis) { return axes[axis % 3] * (box.size[axis % 3] / 2); };
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec3 middle = box.centre + side * half(axis);
            const glm::vec3 u = side * half(axis + 1);
            const glm::vec3 v = half(axis + 2);
            add_quad(triangles, {middle - u - v, middle + u - v, middle + u + v, middle - u + v});
        }
    }
}

void add_terrain(std::vector<glm::vec3>& triangles, const Terrain& terrain) {
    const int rows = static_cast<int>(terrain.heights.size()) / terrain.columns;
    const auto at = [&](int column, int row) {
        return glm::vec3{terrain.origin + terrain.spacing * glm::vec2{column, row},
                         terrain.heights[row * terrain.columns + column]};
    };
    for (int y = 0; y + 1 < rows; ++y) {
        for (int x = 0; x + 1 < terrain.columns; ++x)
            add_quad(triangles, {at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)});
    }
}

}  // namespace

std::vector<glm::vec3> triangles_of(const Scenery& scenery) {
    std::vector<glm::vec3> triangles;
    if (!scenery.terrain.heights.empty()) add_terrain(triangles, scenery.terrain);
    for (const Box& box : scenery.boxes) add_box(triangles, box);
    return triangles;
}

}  // namespace throng::recast
