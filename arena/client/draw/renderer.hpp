#pragma once

#include "arena/client/draw/gl.hpp"
#include "arena/client/draw/shapes.hpp"

namespace throng::arena::client {

/// The light of an explosion on the level.
struct Flash {
    glm::vec3 place{};
    float strength = 0;
};

/// Draws a frame in five calls: solid shapes, the level, the sky, its clouds, and veils.
class Renderer {
public:
    /// A lean one leaves out fog and flashes, which take a fifth of a frame under software GL.
    explicit Renderer(bool lean);

    /// Bakes the level, unless it is the one that was drawn last.
    void draw(const Map& map, const Camera& camera, const Shapes& shapes, Flash flash = {});
    /// The same with something else in place of a level. `below` is the colour under the horizon.
    void draw(const Camera& camera, const Shapes& shapes, Colour below,
              const std::function<void()>& draw_land);

private:
    void load(const Map& map);
    void draw_level(const Camera& camera, Flash flash) const;

    Shader solid_shader_;
    Shader veil_shader_;
    Shader level_shader_;
    Mesh solids_;
    Mesh veils_;
    Mesh sky_;
    Mesh clouds_;
    Mesh level_;
    Texture level_picture_;
    std::string level_text_;
};

}  // namespace throng::arena::client
