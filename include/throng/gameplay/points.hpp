#pragma once

// The core knows no vector type, so `World::trace` and `World::location` speak in points.

#include <throng/world/ids.hpp>

#include <glm/vec3.hpp>

namespace throng {

inline Point to_point(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 to_vec3(const Point& point) {
    return {point[0], point[1], point[2]};
}

}  // namespace throng
