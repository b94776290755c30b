#include "arena/client/draw/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace throng::arena::client {

glm::vec3 direction_or(glm::vec3 vector, glm::vec3 otherwise) {
    const float length = glm::length(vector);
    return length > 1e-4F ? vector / length : otherwise;
}

glm::vec3 Camera::right() const {
    return direction_or(glm::cross(forward, upwards), {0, -1, 0});
}

glm::vec3 Camera::up() const {
    return glm::cross(right(), forward);
}

glm::mat4 Camera::world_to_clip() const {
    return glm::perspective(glm::radians(field_of_view), aspect, 0.00012F * reach, reach) *
           glm::lookAt(eye, eye + forward, up());
}

float Camera::spread() const {
    return 2 * std::tan(glm::radians(field_of_view) / 2);
}

std::optional<glm::vec2> Camera::project(glm::vec3 place) const {
    const glm::vec4 clip = world_to_clip() * glm::vec4{place, 1};
    if (clip.w < 0.1F) return std::nullopt;
    return glm::vec2{clip.x, -clip.y} / (2 * clip.w) + 0.5F;
}

Frustum::Frustum(const Camera& camera) : eye_(camera.eye) {
    const glm::vec3 high = camera.forward * camera.spread() / 2.0F;
    const glm::vec3 wide = high * camera.aspect;
    sides_ = {glm::normalize(high + camera.up()), glm::normalize(high - camera.up()),
              glm::normalize(wide + camera.right()), glm::normalize(wide - camera.right())};
}

}  // namespace throng::arena::client
