#include "arena/client/draw/sky.hpp"

#include "arena/rules/aim.hpp"

namespace throng::arena::client {
namespace {

constexpr float dome_radius = 900;

glm::vec3 in_sky(float turns, float elevation, float distance) {
    return distance * direction_of(turns * glm::two_pi<float>(), elevation);
}

void add_dome(Shapes& sky) {
    struct Ring {
        float elevation;
        Colour colour;
    };
    constexpr std::array rings{Ring{0, haze}, Ring{0.12F, {0.98F, 0.74F, 0.56F}},
                               Ring{0.3F, {0.66F, 0.6F, 0.72F}}, Ring{0.6F, {0.3F, 0.43F, 0.72F}},
                               Ring{1.5F, {0.13F, 0.23F, 0.52F}}};
    constexpr float slice = 1.0F / 16;
    for (int index = 0; index < 16; ++index) {
        const float turns = slice * static_cast<float>(index);
        for (std::size_t ring = 1; ring < rings.size(); ++ring) {
            const Ring& low = rings[ring - 1];
            const Ring& high = rings[ring];
            sky.quad({in_sky(turns + slice, low.elevation, dome_radius),
                      in_sky(turns, low.elevation, dome_radius), in_sky(turns, high.elevation, dome_radius),
                      in_sky(turns + slice, high.elevation, dome_radius)},
                     low.colour, high.colour);
        }
    }
    // The rings stop short of the pole.
    sky.box({}, {0, 0, 880}, {160, 160, 1}, glowing(rings.back().colour));
}

/// A ring of peaks, each with a face towards the sun and one away from it.
void add_mountains(Shapes& sky, int peaks, float distance, float height, Colour shade) {
    const Colour lit = glm::mix(shade, haze, 0.22F);
    const float spacing = 1 / static_cast<float>(peaks);
    for (int index = 0; index < peaks; ++index) {
        const auto place = static_cast<float>(index);
        const float turns = spacing * (place + 0.3F * std::sin(place * 2.3F));
        const float size = 0.7F + 0.3F * std::sin(place * place + distance);
        // Neighbours overlap, and so stand at different distances.
        const float away = distance + 20 * static_cast<float>(index % 3);
        const glm::vec3 top = in_sky(turns, size * height, away);
        const glm::vec3 foot = in_sky(turns + 0.4F * spacing * std::sin(place * 1.7F), 0, away);
        const glm::vec3 left = in_sky(turns + 1.5F * spacing * size, 0, away);
        const glm::vec3 right = in_sky(turns - 1.5F * spacing * size, 0, away);
        const bool is_sun_left = glm::dot(left - right, to_sun) > 0;
        sky.triangle(left, foot, top, glowing(is_sun_left ? lit : shade));
        sky.triangle(foot, right, top, glowing(is_sun_left ? shade : lit));
    }
}

void add_clouds(Shapes& sky) {
    for (int index = 0; index < 14; ++index) {
        const auto place = static_cast<float>(index);
        const glm::vec3 centre = in_sky(place * 0.382F, 0.4F + 0.14F * std::sin(place * 2.1F), 780);
        const glm::vec3 level = glm::normalize(glm::cross(centre, upwards));
        sky.stain({.point = centre, .normal = -glm::normalize(centre)}, 14,
                  smoke_veil({1, 0.87F, 0.8F}, 0.55F), level * (110 + 50 * std::sin(place)));
    }
}

}  // namespace

Shapes make_sky() {
    Shapes sky;
    sky.begin({.forward = to_sun});
    add_mountains(sky, 36, 600, 0.11F, {0.32F, 0.29F, 0.43F});
    add_mountains(sky, 24, 740, 0.24F, {0.53F, 0.45F, 0.58F});
    add_dome(sky);
    add_clouds(sky);
    sky.puff(800.0F * to_sun, 150, light_veil({0.5F, 0.36F, 0.18F}));
    sky.puff(800.0F * to_sun, 40, light_veil(white));
    return sky;
}

}  // namespace throng::arena::client
