#include "arena/rules/battle/field.hpp"

#include <algorithm>
#include <random>

#include "arena/rules/map.hpp"

namespace throng::arena {
namespace {

constexpr float post_spacing = 260;
constexpr int pieces_of_cover = 150;
constexpr float cover_radius = 120;
constexpr float sky_height = 50;

constexpr std::array<glm::vec2, post_count> post_grid{
    {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};

/// In whole centimetres, so that two libraries' sines give one ground.
float hills(glm::vec2 at) {
    const double height = 5 * std::sin(at.x / 130.0) * std::cos(at.y / 110.0) +
                          0.7 * std::sin((at.x + 2 * at.y) / 70.0) + 0.3 * std::sin((2 * at.x - at.y) / 41.0);
    return static_cast<float>(std::round(height * 100) / 100);
}

/// The standard fixes this engine's numbers, but not what its distributions make of them.
float draw_between(std::minstd_rand& random, float low, float high) {
    constexpr unsigned steps = 1024;
    return low + (high - low) * static_cast<float>(random() / 16 % steps) / steps;
}

Box piece_of_cover(std::minstd_rand& random, glm::vec2 place) {
    const float length = draw_between(random, 3, 7);
    const std::array<Box, 4> kinds{{{.size = {0.6F, length, 2.2F}, .tag = static_cast<int>(Look::wall)},
                                    {.size = {length, 0.6F, 2.2F}, .tag = static_cast<int>(Look::wall)},
                                    {.size = {1.6F, 1.6F, 2.4F}, .tag = static_cast<int>(Look::crate)},
                                    {.size = {1.4F, 1.4F, 8}, .tag = static_cast<int>(Look::pillar)}}};
    // Half of each is in the ground, so that none floats on a slope.
    Box box = kinds[random() / 16 % 13 / 4];
    box.centre = {place, hills(place)};
    return box;
}

Scenery make_scenery() {
    Scenery scenery{Terrain::sample(2 * Field::reach + 80, 8, hills)};
    std::minstd_rand random;  // NOLINT(*-msc32-c, *-msc51-cpp): every side needs the same field
    for (const glm::vec2 cell : post_grid) {
        for (int i = 0; i < pieces_of_cover; ++i) {
            const glm::vec2 offset{draw_between(random, -cover_radius, cover_radius),
                                   draw_between(random, -cover_radius, cover_radius)};
            if (glm::length(offset) > 8)
                scenery.boxes.push_back(piece_of_cover(random, post_spacing * cell + offset));
        }
    }
    return scenery;
}

Scenery fenced(Scenery scenery) {
    constexpr float middle = Field::reach + 1;
    for (const float sign : {-1.0F, 1.0F}) {
        scenery.boxes.push_back({{sign * middle, 0, 0}, {2, 2 * middle, 40}});
        scenery.boxes.push_back({{0, sign * middle, 0}, {2 * middle, 2, 40}});
    }
    return scenery;
}

Field make_field() {
    const Scenery scenery = make_scenery();
    Field field{scenery, HeightField{fenced(scenery)}};
    std::ranges::transform(post_grid, field.posts.begin(),
                           [&](glm::vec2 cell) { return field.surface_at(post_spacing * cell); });
    return field;
}

}  // namespace

glm::vec3 Field::surface_at(glm::vec2 place) const {
    const std::optional<Contact> top = ground.cast({place, sky_height}, {0, 0, -2 * sky_height});
    return top ? top->point : glm::vec3{place, 0};
}

const Field& battlefield() {
    static const Field field = make_field();
    return field;
}

}  // namespace throng::arena
