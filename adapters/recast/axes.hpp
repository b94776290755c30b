#pragma once

// Recast has y up. These are rotations, so that a triangle keeps the side that it faces.

#include <glm/vec3.hpp>

namespace throng::recast {

inline glm::vec3 to_recast(glm::vec3 place) {
    return {place.x, place.z, -place.y};
}

inline glm::vec3 from_recast(glm::vec3 place) {
    return {place.x, -place.z, place.y};
}

}  // namespace throng::recast
