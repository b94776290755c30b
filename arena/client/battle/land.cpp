#include "arena/client/battle/land.hpp"

namespace throng::arena::client {
namespace {

/// The widths of the squares that it is drawn in: near the eye, further off, and on the plain around the
/// field.
constexpr float fine_square = 4;
constexpr float coarse_square = 24;
constexpr float plain_square = 240;
constexpr float fine_within = 90;
/// The coarse ground lies under the edge of the fine, so that no crack opens between them.
constexpr float coarse_sinks = 0.3F;
constexpr float plain_reach = 12 * plain_square;
constexpr float plain_height = -7;
constexpr float road_width = 5;

constexpr const char* land_vertex_source = R"(
uniform mat4 world_to_clip;
uniform vec4 eye_and_fog;
uniform vec4 dust;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 paint;
out vec3 colour;
void main() {
    colour = mix(paint, dust.rgb, min(distance(position, eye_and_fog.xyz) * eye_and_fog.w, 1.0));
    gl_Position = world_to_clip * vec4(position, 1);
})";

constexpr const char* land_fragment_source = R"(
in vec3 colour;
out vec4 pixel;
void main() { pixel = vec4(colour, 1); })";

struct LandVertex {
    glm::vec3 position;
    glm::u8vec4 colour;
};

/// A kind of square.
struct Layer {
    glm::vec2 size;
    float sunk = 0;
    /// Coarse squares would smear a road over all their width.
    bool has_roads = true;
};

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

/// Along each axis, to the nearest row of posts.
glm::vec2 from_posts(glm::vec2 place) {
    glm::vec2 least{Field::reach};
    for (const glm::vec3 post : battlefield().posts)
        least = glm::min(least, glm::abs(place - glm::vec2{post}));
    return least;
}

float trampled(glm::vec2 place) {
    return 1 - glm::smoothstep(0.6F, 1.8F, glm::length(from_posts(place)) / capture_radius);
}

Colour land_colour(glm::vec2 place, float bare) {
    constexpr Colour lush{0.22F, 0.33F, 0.22F};
    constexpr Colour dry{0.42F, 0.43F, 0.25F};
    constexpr Colour earth{0.53F, 0.44F, 0.34F};
    const float patches = 0.65F * smooth_noise(place / 61.0F) + 0.35F * smooth_noise(place / 9.0F);
    // The hills are low, so their slopes are lit as if they were steeper.
    const glm::vec2 sunwards = 6.0F * glm::vec2{to_sun};
    const float shade = 1 + 0.3F * (land_height(place - sunwards) - land_height(place + sunwards));
    return light_on(upwards, 1, 1) * shade * glm::mix(glm::mix(lush, dry, patches), earth, bare);
}

/// Each of its two triangles has a tone of its own, like the facets of the mountains.
void add_square(std::vector<LandVertex>& triangles, glm::vec2 corner, const Layer& layer) {
    for (const int half : {0, 1}) {
        const float tone = 0.96F + 0.08F * scramble(glm::ivec2{corner} + half);
        for (const glm::vec2 share : {glm::vec2{0, 0}, {1, half}, {1 - half, 1}}) {
            const glm::vec2 place = corner + layer.size * share;
            const float height =
                layer.size.x == plain_square ? plain_height : land_height(place) - layer.sunk;
            const Colour colour = land_colour(place, layer.has_roads ? bareness(place) : trampled(place));
            triangles.push_back({{place, height}, to_bytes({tone * colour, 1})});
        }
    }
}

/// Those squares of a grid around zero whose middle is `wanted`.
template <class Wanted>
void add_grid(std::vector<LandVertex>& triangles, float reach, const Layer& layer, Wanted wanted) {
    const int count = static_cast<int>(2 * reach / layer.size.x);
    for (int y = 0; y < count; ++y) {
        for (int x = 0; x < count; ++x) {
            const glm::vec2 corner = layer.size * glm::vec2{x, y} - reach;
            if (wanted(corner + layer.size / 2.0F)) add_square(triangles, corner, layer);
        }
    }
}

/// They lie between the coarse ground and the fine, which has roads of its own.
void add_roads(std::vector<LandVertex>& triangles) {
    const int pieces = static_cast<int>(2 * half_land() / coarse_square);
    for (const glm::vec3 post : battlefield().posts) {
        if (post.x != post.y) continue;
        for (int piece = 0; piece < pieces; ++piece) {
            const glm::vec2 corner{coarse_square * static_cast<float>(piece) - half_land(),
                                   post.x - road_width / 2};
            add_square(triangles, corner, {{coarse_square, road_width}, coarse_sinks / 2});
            add_square(triangles, {corner.y, corner.x}, {{road_width, coarse_square}, coarse_sinks / 2});
        }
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
    const glm::vec2 apart = from_posts(place);
    const float road = 1 - glm::smoothstep(0.5F, 0.9F, std::min(apart.x, apart.y) / road_width);
    return std::max(0.8F * road, trampled(place));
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
    : shader_(land_vertex_source, land_fragment_source),
      mesh_(sizeof(LandVertex), {{3, GL_FLOAT, offsetof(LandVertex, position)},
                                 {4, GL_UNSIGNED_BYTE, offsetof(LandVertex, colour)}}) {}

/// From the top down, so that few pixels are shaded twice.
void Land::shape_around(glm::vec2 eye) {
    std::vector<LandVertex> triangles;
    add_grid(triangles, half_land(), {glm::vec2{fine_square}},
             [eye](glm::vec2 middle) { return glm::distance(middle, eye) < fine_within; });
    add_roads(triangles);
    add_grid(triangles, half_land(), {glm::vec2{coarse_square}, coarse_sinks, false},
             [eye](glm::vec2 middle) { return glm::distance(middle, eye) > fine_within - coarse_square; });
    add_grid(triangles, plain_reach, {glm::vec2{plain_square}, 0, false}, [](glm::vec2 middle) {
        return glm::length(middle) < plain_reach && glm::length(middle) > half_land() - plain_square / 2;
    });
    mesh_.load(triangles);
    shaped_around_ = eye;
}

void Land::draw(const BattleFrame& frame) {
    const glm::vec2 eye{frame.camera.eye};
    if (!shaped_around_ || glm::distance(*shaped_around_, eye) > fine_within / 5) shape_around(eye);
    shader_.use(frame.camera.world_to_clip());
    shader_.set("eye_and_fog", frame.eye_and_fog());
    shader_.set("dust", {dust, 1});
    mesh_.draw();
}

}  // namespace throng::arena::client
