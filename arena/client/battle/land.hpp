#pragma once

#include "arena/client/battle/battle_frame.hpp"

namespace throng::arena::client {

/// The height of the battlefield's terrain, without what stands on it.
float land_height(glm::vec2 place);

/// The battlefield's terrain. Its colours are at its corners, since under software GL a texture would take
/// half of a frame.
class Land {
public:
    Land();

    void draw(const BattleFrame& frame);

private:
    /// Only the ground near the eye has all of its triangles.
    void shape_around(glm::vec2 eye);

    Shader shader_;
    Mesh mesh_;
    std::optional<glm::vec2> shaped_around_;
};

/// The cover, the posts with their flags, and the grass near the eye. `clock` is in seconds.
void draw_props(Shapes& shapes, const BattleFrame& frame, float clock);

/// The same for the same cell, from 0 to 1.
float scramble(glm::ivec2 cell);
/// From 0 on grass to 1 on the roads and the trampled earth around the posts.
float bareness(glm::vec2 place);

}  // namespace throng::arena::client
