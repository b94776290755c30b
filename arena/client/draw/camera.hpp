#pragma once

#include <glm/mat4x3.hpp>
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
    /// The farthest that is drawn. The nearest grows with it, so that depth is as fine at any scale.
    float reach = 1000;

    /// With the field of view and the aspect of another.
    Camera through(const Camera& lens) const {
        return {eye, forward, lens.field_of_view, lens.aspect, reach};
    }

    glm::vec3 right() const;
    glm::vec3 up() const;
    glm::mat4 world_to_clip() const;
    /// How many metres the picture is high, at a metre from the eye.
    float spread() const;
    /// From (0, 0) at the top left to (1, 1); nothing for a place behind the camera.
    std::optional<glm::vec2> project(glm::vec3 place) const;
};

/// Tells quickly what a camera has in its picture.
class Frustum {
public:
    explicit Frustum(const Camera& camera);

    /// Whether any of a ball may be seen.
    bool holds(glm::vec3 centre, float radius) const {
        const glm::vec4 inside = (centre - eye_) * sides_ + radius;
        return inside.x > 0 && inside.y > 0 && inside.z > 0 && inside.w > 0;
    }

private:
    glm::vec3 eye_;
    /// The inward normals of its four sides.
    glm::mat4x3 sides_;
};

}  // namespace throng::arena::client
