#pragma once

#include <LinearMath/btVector3.h>
#include <glm/vec3.hpp>

namespace throng::detail {

inline btVector3 to_bullet(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 to_glm(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

}  // namespace throng::detail
