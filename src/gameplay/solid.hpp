#pragma once

#include "geometry.hpp"

#include <throng/gameplay/scenery.hpp>

namespace throng::gameplay {

/// One box, with the queries of `Collision`. It fills one cache line.
class alignas(64) Solid {
public:
    explicit Solid(const Box& box);

    Bounds bounds() const;

    /// A ray that starts inside meets nothing.
    std::optional<Contact> cast(glm::vec3 from, glm::vec3 motion) const;
    std::optional<Contact> sweep(Capsule capsule, glm::vec3 from, glm::vec3 motion) const;
    glm::vec3 push_out(Capsule capsule, glm::vec3 place) const;

private:
    glm::vec3 centre_;
    glm::vec3 half_;
    /// Multiplied from the left it turns the box's axes into the world's, and from the right back.
    glm::mat3 axes_;
    int tag_;
};

}  // namespace throng::gameplay
