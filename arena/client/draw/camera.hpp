#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace throng::arena::client {

inline constexpr glm::vec3 upwards{0, 0, 1};

/// The vector at length one, or `otherwise` if it has no direction.
glm::vec3 direction_or(glm::vec3 vector, glm::vec3 otherwise);

struct Camera {
    glm::vec3 eye{};
    /// Of length one.
    glm::vec3 forward{1, 0, 0};
    /// Degrees from the top of the picture to its bottom.
    float field_of_view = 65;
    float aspect = 16.0F / 9;

    /// With the field of view and the aspect of another.
    Camera through(const Camera& lens) const { return {eye, forward, lens.field_of_view, lens.aspect}; }

    glm::vec3 right() const;
    glm::vec3 up() const;
    glm::mat4 world_to_clip() const;
    /// From (0, 0) at the top left to (1, 1); nothing for a place behind the camera.
    std::optional<glm::vec2> project(glm::vec3 place) const;
};

}  // namespace throng::arena::client
