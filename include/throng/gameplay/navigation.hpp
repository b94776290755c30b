#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace throng {

/// Where a character can walk. Places are those of its feet, and one that is a little off the walkable
/// ground, as beside a wall or in a jump, counts as the nearest that is on it.
class Navigation {
public:
    virtual ~Navigation() = default;

    /// The corners of a short way, with both of its ends. Seen from above, it runs straight from one to the
    /// next. Empty if there is no way.
    virtual std::vector<glm::vec3> path(glm::vec3 from, glm::vec3 to) const = 0;

    /// One of the places that can be reached, which are all equally likely. The same seed gives the same one.
    /// Nothing if `from` is far from walkable ground.
    virtual std::optional<glm::vec3> random_point(glm::vec3 from, std::uint32_t seed) const = 0;
};

}  // namespace throng
