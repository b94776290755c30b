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

void add_mountains(Shapes& sky, float distance, float height, Colour colour) {
    constexpr int peaks = 64;
    const auto ridge = [&](int index, float share) {
        const auto place = static_cast<float>(index % peaks);
        const float roughness = 0.22F * std::sin(place * 0.49F + distance) + 0.13F * std::sin(place * place);
        return in_sky(place / peaks, share * height * (0.65F + roughness), distance);
    };
    for (int index = 0; index < peaks; ++index)
        sky.quad({ridge(index + 1, 0), ridge(index, 0), ridge(index, 1), ridge(index + 1, 1)}, haze, colour);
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
    add_mountains(sky, 700, 0.2F, {0.42F, 0.37F, 0.53F});
    add_mountains(sky, 800, 0.29F, {0.62F, 0.52F, 0.63F});
    add_dome(sky);
    add_clouds(sky);
    sky.puff(800.0F * to_sun, 150, light_veil({0.5F, 0.36F, 0.18F}));
    sky.puff(800.0F * to_sun, 40, light_veil(white));
    return sky;
}

}  // namespace throng::arena::client
