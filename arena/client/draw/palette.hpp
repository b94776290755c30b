#pragma once

// The colours and the light of the game: a low, warm sun, and cool shade.

#include <algorithm>
#include <array>

#include "arena/rules/stage.hpp"

namespace throng::arena::client {

using Colour = glm::vec3;

inline constexpr glm::vec3 to_sun{0.6F, 0.42F, 0.681F};
inline constexpr Colour haze{0.93F, 0.72F, 0.6F};
inline constexpr Colour lowland{0.25F, 0.24F, 0.35F};
inline constexpr Colour shadow_colour{0.04F, 0.06F, 0.14F};
inline constexpr Colour white{1, 1, 1};
inline constexpr Colour black{0, 0, 0};
inline constexpr Colour gunmetal{0.2F, 0.22F, 0.27F};
inline constexpr Colour steel{0.8F, 0.84F, 0.9F};
inline constexpr Colour amber{1, 0.72F, 0.22F};
inline constexpr Colour laser_red{1, 0.12F, 0.1F};
inline constexpr Colour flame{1, 0.55F, 0.15F};

/// `sun` and `sky` are the shares of each that reach the surface.
inline Colour light_on(glm::vec3 normal, float sun, float sky) {
    return Colour{0.57F, 0.61F, 0.76F} * (sky * (0.92F + 0.12F * normal.z - 0.08F * normal.y)) +
           Colour{0.98F, 0.74F, 0.36F} * (sun * std::max(0.0F, glm::dot(normal, to_sun)));
}

struct Material {
    Colour colour;
    float panel_width;
};

inline Material material_of(const Box& box) {
    // In the order of `Look`.
    static constexpr std::array materials{
        Material{{0.5F, 0.51F, 0.55F}, 2},    Material{{0.74F, 0.7F, 0.66F}, 3},
        Material{{0.88F, 0.85F, 0.8F}, 1.5F}, Material{{0.24F, 0.54F, 0.58F}, 2},
        Material{{0.82F, 0.58F, 0.28F}, 1},   Material{{0.74F, 0.38F, 0.26F}, 1},
        Material{{0.9F, 0.75F, 0.22F}, 1}};
    return materials[static_cast<std::size_t>(box.tag) % materials.size()];
}

inline Colour colour_of(Goods goods) {
    constexpr std::array colours{Colour{0.3F, 1, 0.45F}, flame, Colour{0.3F, 0.9F, 1}, Colour{0.9F, 0.45F, 1},
                                 Colour{1, 0.92F, 0.35F}};
    return colours[static_cast<std::size_t>(goods)];
}

inline Colour colour_of(Role role) {
    constexpr std::array colours{gunmetal, Colour{1, 0.88F, 0.15F}, Colour{0.25F, 0.55F, 1},
                                 Colour{0.25F, 1, 0.35F}, Colour{1, 0.3F, 0.25F}};
    return colours[static_cast<std::size_t>(role)];
}

inline Colour colour_of(Tier tier) {
    constexpr std::array colours{Colour{0.25F, 1, 0.35F}, amber, Colour{1, 0.3F, 0.25F}};
    return colours[static_cast<std::size_t>(tier)];
}

/// A handle is the same everywhere, so all players agree on who has which colour.
inline Colour colour_of_contender(Handle contender) {
    constexpr std::array colours{
        Colour{1, 0.3F, 0.24F},      Colour{0.2F, 0.58F, 1},  Colour{0.45F, 0.9F, 0.25F},
        Colour{1, 0.82F, 0.2F},      Colour{0.75F, 0.42F, 1}, Colour{0.15F, 0.9F, 0.85F},
        Colour{1, 0.52F, 0.12F},     Colour{1, 0.45F, 0.72F}, Colour{0.95F, 0.95F, 1},
        Colour{0.15F, 0.68F, 0.42F}, Colour{0.55F, 0.6F, 1},  Colour{0.8F, 0.62F, 0.42F}};
    return colours[contender.index % colours.size()];
}

}  // namespace throng::arena::client
