#include <throng/gameplay/sight.hpp>

#include <glm/geometric.hpp>

namespace throng {

bool Vision::sees(glm::vec3 eye, glm::vec3 facing, glm::vec3 point, const Collision& collision) const {
    const glm::vec3 way = point - eye;
    const float distance = glm::length(way);
    return distance <= range &&
           glm::dot(way, facing) >= std::cos(half_angle) * distance * glm::length(facing) &&
           is_line_free(eye, point, collision);
}

}  // namespace throng
