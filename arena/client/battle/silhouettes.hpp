#pragma once

#include "arena/client/battle/battle_frame.hpp"

namespace throng::arena::client {

/// A soldier too far away for a `Figure`: a flat one that is turned to the eye.
struct Silhouette {
    glm::vec3 feet;
    /// Of length one.
    glm::vec2 facing;
    /// How far its left foot is ahead, from -1 to 1.
    float stride;
    /// The last is 0 for the dead, who lie on their backs.
    glm::u8vec4 colour;
};

/// Draws any number of them in two instanced calls.
class Silhouettes {
public:
    Silhouettes();

    /// Those of the middle distance have twelve triangles, and the far ones two.
    void draw(const BattleFrame& frame, const std::vector<Silhouette>& middle,
              const std::vector<Silhouette>& far) const;

private:
    Shader shader_;
    Mesh middle_;
    Mesh far_;
};

}  // namespace throng::arena::client
