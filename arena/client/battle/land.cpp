#include "arena/client/battle/land.hpp"

namespace throng::arena::client {
namespace {

constexpr int land_texels = 1024;
/// So many squares of the terrain each way are drawn as one, beyond `fine_within`.
constexpr int coarse_squares = 3;
constexpr float fine_within = 100;
/// The coarse ground lies under the edge of the fine, so that no crack opens between them.
constexpr float coarse_sinks = 0.2F;
constexpr float plain_reach = 9000;

constexpr const char* land_vertex_source = R"(
uniform mat4 world_to_clip;
uniform vec4 eye_and_fog;
uniform vec4 width;
layout(location = 0) in vec3 position;
out vec2 in_picture;
out float fog;
void main() {
    in_picture = position.xy / width.x + 0.5;
    gl_Position = world_to_clip * vec4(position, 1);
    fog = gl_Position.w * eye_and_fog.w;
})";

constexpr const char* land_fragment_source = R"(
uniform sampler2D picture;
uniform vec4 dust;
in vec2 in_picture;
in float fog;
out vec4 pixel;
void main() { pixel = mix(texture(picture, in_picture), dust, min(fog, 1.0)); })";

float half_land() {
    return -battlefield().scenery.terrain.origin.x;
}

/// From 0 to 1, with features about one apart.
float smooth_noise(glm::vec2 place) {
    const glm::ivec2 cell{glm::floor(place)};
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, place - glm::vec2{cell});
    return glm::mix(glm::mix(scramble(cell), scramble(cell + glm::ivec2{1, 0}), share.x),
                    glm::mix(scramble(cell + glm::ivec2{0, 1}), scramble(cell + 1), share.x), share.y);
}

Colour land_colour(glm::ivec2 texel) {
    constexpr Colour lush{0.21F, 0.3F, 0.2F};
    constexpr Colour dry{0.36F, 0.38F, 0.22F};
    constexpr Colour earth{0.47F, 0.39F, 0.3F};
    const glm::vec2 place = half_land() * (2.0F * (glm::vec2{texel} + 0.5F) / float{land_texels} - 1.0F);
    const float patches = 0.65F * smooth_noise(place / 47.0F) + 0.35F * smooth_noise(place / 9.0F);
    const Colour colour = glm::mix(glm::mix(lush, dry, patches), earth, bareness(place));
    // The hills are low, so their slopes are lit as if they were steeper.
    const glm::vec2 sunwards = 6.0F * glm::vec2{to_sun};
    const float shade = 1 + 0.3F * (land_height(place - sunwards) - land_height(place + sunwards));
    // The plain outside goes on in the colour of the edge.
    const float inland =
        glm::smoothstep(2.0F, 70.0F, half_land() - std::max(std::abs(place.x), std::abs(place.y)));
    return light_on(upwards, 1, 1) *
           glm::mix(glm::mix(lush, dry, 0.4F), colour * shade * (0.95F + 0.1F * scramble(texel)), inland);
}

void add_square(std::vector<glm::vec3>& triangles, glm::vec2 corner, float width, float sunk) {
    for (const glm::vec2 share : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
        const glm::vec2 place = corner + width * share;
        triangles.emplace_back(place, land_height(place) - sunk);
    }
}

/// From the four edges of the terrain to the horizon.
void add_plain(std::vector<glm::vec3>& triangles, float step) {
    const int steps = static_cast<int>(2 * half_land() / step);
    for (const glm::vec2 out : {glm::vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const glm::vec2 along{-out.y, out.x};
        const auto on_edge = [&](int index) {
            const glm::vec2 place = half_land() * (out - along) + step * static_cast<float>(index) * along;
            return glm::vec3{place, land_height(place) - coarse_sinks};
        };
        const glm::vec3 first{plain_reach * (out - along), 0};
        const glm::vec3 last{plain_reach * (out + along), 0};
        for (int index = 0; index < steps; ++index)
            triangles.insert(triangles.end(),
                             {on_edge(index + 1), on_edge(index), index < steps / 2 ? first : last});
        triangles.insert(triangles.end(), {on_edge(steps / 2), first, last});
    }
}

}  // namespace

float scramble(glm::ivec2 cell) {
    std::uint32_t bits =
        static_cast<std::uint32_t>(cell.x) * 0x9E3779B1U + static_cast<std::uint32_t>(cell.y) * 0x85EBCA77U;
    bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12U)) * 0x297A2D39U;
    return static_cast<float>(bits >> 8U) / 0x1p24F;
}

float bareness(glm::vec2 place) {
    glm::vec2 from_post{Field::reach};
    for (const glm::vec3 post : battlefield().posts)
        from_post = glm::min(from_post, glm::abs(place - glm::vec2{post}));
    const float ragged = smooth_noise(place / 6.0F);
    const float road = 1 - glm::smoothstep(2.0F, 5.0F, std::min(from_post.x, from_post.y) + 2 * ragged);
    const float yard =
        1 - glm::smoothstep(0.8F, 2.0F, glm::length(from_post) / capture_radius + 0.5F * ragged);
    return std::max(0.8F * road, yard);
}

float land_height(glm::vec2 place) {
    const Terrain& terrain = battlefield().scenery.terrain;
    const glm::vec2 in_grid = glm::clamp((place - terrain.origin) / terrain.spacing, 0.0F,
                                         static_cast<float>(terrain.columns) - 1.001F);
    const glm::ivec2 cell{in_grid};
    const glm::vec2 share = in_grid - glm::vec2{cell};
    const auto at = [&](int x, int y) {
        return terrain.heights[cell.x + x + (cell.y + y) * terrain.columns];
    };
    const float corner = share.x > share.y ? at(1, 0) : at(0, 1);
    return at(0, 0) + std::max(share.x, share.y) * (corner - at(0, 0)) +
           std::min(share.x, share.y) * (at(1, 1) - corner);
}

Land::Land()
    : shader_(land_vertex_source, land_fragment_source), mesh_(sizeof(glm::vec3), {{3, GL_FLOAT, 0}}) {
    std::vector<glm::u8vec4> picture;
    picture.reserve(std::size_t{land_texels} * land_texels);
    for (int y = 0; y < land_texels; ++y) {
        for (int x = 0; x < land_texels; ++x) picture.push_back(to_bytes({land_colour({x, y}), 1}));
    }
    picture_.load(glm::ivec2{land_texels}, picture.data());
}

void Land::shape_around(glm::vec2 eye) {
    const Terrain& terrain = battlefield().scenery.terrain;
    std::vector<glm::vec3> triangles;
    const auto add_squares = [&](int step, float nearest, float farthest, float sunk) {
        const float width = terrain.spacing * static_cast<float>(step);
        for (int y = 0; y < terrain.columns - 1; y += step) {
            for (int x = 0; x < terrain.columns - 1; x += step) {
                const glm::vec2 corner = terrain.origin + terrain.spacing * glm::vec2{x, y};
                const float distance = glm::distance(corner + width / 2, eye);
                if (distance >= nearest && distance < farthest) add_square(triangles, corner, width, sunk);
            }
        }
    };
    const float coarse_width = coarse_squares * terrain.spacing;
    add_squares(1, 0, fine_within, 0);
    add_squares(coarse_squares, fine_within - coarse_width, plain_reach, coarse_sinks);
    add_plain(triangles, coarse_width);
    mesh_.load(triangles);
    shaped_around_ = eye;
}

void Land::draw(const BattleFrame& frame) {
    const glm::vec2 eye{frame.camera.eye};
    if (!shaped_around_ || glm::distance(*shaped_around_, eye) > fine_within / 5) shape_around(eye);
    shader_.use(frame.camera.world_to_clip());
    shader_.set("eye_and_fog", frame.eye_and_fog());
    shader_.set("width", glm::vec4{2 * half_land()});
    shader_.set("dust", {dust, 1});
    picture_.bind();
    mesh_.draw();
}

}  // namespace throng::arena::client
