#include <throng/gameplay/explosion.hpp>
#include <throng/gameplay/sight.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace throng {

Explosion::Effect Explosion::effect_on(Capsule capsule, glm::vec3 place, const Collision& collision) const {
    const auto at = [place](float height) { return place + glm::vec3{0, 0, height}; };
    const std::array heights{capsule.radius, capsule.height / 2,
                             std::max(capsule.height - capsule.radius, capsule.radius)};
    const glm::vec3 nearest = at(std::clamp(centre.z - place.z, heights.front(), heights.back()));
    const float distance = glm::distance(centre, nearest) - capsule.radius;
    const auto is_exposed = [&](float height) { return is_line_free(centre, at(height), collision); };
    if (!(distance <= inner_radius || distance < outer_radius) || std::ranges::none_of(heights, is_exposed))
        return {};

    const float strength =
        distance <= inner_radius ? 1 : (outer_radius - distance) / (outer_radius - inner_radius);
    const glm::vec3 away = at(capsule.height / 2) - centre;
    return {damage * strength,
            impulse * strength * (glm::length(away) > 0 ? glm::normalize(away) : glm::vec3{0, 0, 1})};
}

}  // namespace throng
