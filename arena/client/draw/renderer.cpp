#include "arena/client/draw/renderer.hpp"

#include "arena/client/draw/baked_level.hpp"
#include "arena/client/draw/sky.hpp"

namespace throng::arena::client {
namespace {

constexpr const char* shape_vertex_source = R"(
uniform mat4 world_to_clip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_colour;
layout(location = 2) in vec2 vertex_from_middle;
out vec4 colour;
out vec2 from_middle;
void main() {
    colour = vertex_colour;
    from_middle = vertex_from_middle;
    gl_Position = world_to_clip * vec4(position, 1);
})";

constexpr const char* solid_fragment_source = R"(
in vec4 colour;
out vec4 pixel;
void main() { pixel = vec4(colour.rgb, 1); })";

constexpr const char* veil_fragment_source = R"(
in vec4 colour;
in vec2 from_middle;
out vec4 pixel;
void main() {
    float density = max(0.0, 1.0 - dot(from_middle, from_middle));
    pixel = colour * (density * density);
})";

constexpr const char* level_vertex_source = R"(
uniform mat4 world_to_clip;
uniform vec4 flash;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_in_picture;
layout(location = 2) in vec2 vertex_panel;
out vec2 in_picture;
out vec2 panel;
out vec3 from_flash;
out float fog;
void main() {
    in_picture = vertex_in_picture;
    panel = vertex_panel;
    from_flash = (position - flash.xyz) / 8.0;
    gl_Position = world_to_clip * vec4(position, 1);
    fog = gl_Position.w / 330.0;
})";

// A seam is at least a pixel wide, and fades by as much as that widens it, so it does not shimmer.
constexpr const char* level_fragment_source = R"(
uniform sampler2D picture;
uniform vec4 flash;
uniform vec4 haze;
in vec2 in_picture;
in vec2 panel;
in vec3 from_flash;
in float fog;
out vec4 pixel;
void main() {
    vec2 pixels_a_panel = 1.0 / (fwidth(panel) + 0.0001);
    vec2 seam = clamp((abs(fract(panel) - 0.5) - 0.492) * pixels_a_panel + 0.7, 0.0, 1.0);
    seam *= min(pixels_a_panel * 0.01, 0.26);
    vec3 colour = texture(picture, in_picture).rgb * (1.0 - max(seam.x, seam.y));
#ifndef LEAN
    float tone = 0.97 + 0.06 * fract(dot(floor(panel), vec2(0.37, 0.61)));
    float glow = max(0.0, 1.0 - dot(from_flash, from_flash));
    colour = mix(colour * (tone + glow * glow * flash.w * vec3(1.5, 0.8, 0.2)), haze.rgb, min(fog, 0.6));
#endif
    pixel = vec4(colour, 1);
})";

Mesh make_shape_mesh() {
    using Vertex = Shapes::Vertex;
    return {sizeof(Vertex),
            {{3, GL_FLOAT, offsetof(Vertex, position)},
             {4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour)},
             {2, GL_FLOAT, offsetof(Vertex, from_middle)}}};
}

Mesh make_level_mesh() {
    using Vertex = BakedLevel::Vertex;
    return {sizeof(Vertex),
            {{3, GL_FLOAT, offsetof(Vertex, position)},
             {2, GL_FLOAT, offsetof(Vertex, in_picture)},
             {2, GL_FLOAT, offsetof(Vertex, panel)}}};
}

void begin_solids(Colour below) {
    glDepthMask(GL_TRUE);
    // This stands for all below the horizon, which is mostly hidden and would be dear to draw.
    glClearColor(below.r, below.g, below.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}

void begin_veils() {
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

Renderer::Renderer(bool lean)
    : solid_shader_(shape_vertex_source, solid_fragment_source),
      veil_shader_(shape_vertex_source, veil_fragment_source),
      level_shader_(level_vertex_source, level_fragment_source, lean ? "#define LEAN\n" : ""),
      solids_(make_shape_mesh()),
      veils_(make_shape_mesh()),
      sky_(make_shape_mesh()),
      clouds_(make_shape_mesh()),
      level_(make_level_mesh()) {
    const Shapes sky = make_sky();
    sky_.load(sky.solids());
    clouds_.load(sky.veils());
}

void Renderer::draw(const Map& map, const Camera& camera, const Shapes& shapes, Flash flash) {
    if (map.text != level_text_) load(map);
    draw(camera, shapes, lowland, [&] { draw_level(camera, flash); });
}

void Renderer::draw(const Camera& camera, const Shapes& shapes, Colour below,
                    const std::function<void()>& draw_land) {
    solids_.load(shapes.solids());
    veils_.load(shapes.veils());
    // It keeps the usual reach, so the sky moves out with the reach of the camera.
    const Camera in_the_sky = Camera{.forward = camera.forward}.through(camera);

    // From near to far, so that few pixels are shaded twice.
    begin_solids(below);
    solid_shader_.use(camera.world_to_clip());
    solids_.draw();
    draw_land();
    solid_shader_.use(in_the_sky.world_to_clip());
    sky_.draw();

    begin_veils();
    veil_shader_.use(in_the_sky.world_to_clip());
    clouds_.draw();
    veil_shader_.use(camera.world_to_clip());
    veils_.draw();
}

void Renderer::load(const Map& map) {
    const BakedLevel level = bake(map);
    level_.load(level.triangles);
    level_picture_.load(level.picture_size, level.picture.data());
    level_text_ = map.text;
}

void Renderer::draw_level(const Camera& camera, Flash flash) const {
    level_shader_.use(camera.world_to_clip());
    level_shader_.set("flash", {flash.place, flash.strength});
    level_shader_.set("haze", {haze, 1});
    level_picture_.bind();
    level_.draw();
}

}  // namespace throng::arena::client
