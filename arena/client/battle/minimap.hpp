#pragma once

#include "arena/client/battle/battle_frame.hpp"
#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// The whole field from above with north at the top, and a dot for every living soldier. It is one texture.
class Minimap {
public:
    Minimap() { clear(); }

    void plot(glm::vec2 place, Side side);
    /// Shows what was plotted since the last time.
    void draw(const Canvas& canvas, const BattleFrame& frame);

private:
    static constexpr int width = 220;

    void clear();

    std::vector<glm::u8vec4> dots_;
    std::array<glm::u8vec4, 2> colours_{to_bytes({colour_of(Side::west) + 0.12F, 1}),
                                        to_bytes({colour_of(Side::east) + 0.12F, 1})};
    Texture texture_;
};

}  // namespace throng::arena::client
