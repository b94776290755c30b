#pragma once

#include <throng/base/result.hpp>
#include <throng/gameplay/height_field.hpp>
#include <throng/gameplay/platforms.hpp>

#include <memory>

namespace throng::arena {

inline constexpr int ticks_per_second = 30;
inline constexpr std::uint32_t longest_level = 256 << 10;

/// What a box is, as its `tag`. Only a client's colours depend on it.
enum class Look : std::uint8_t { floor, wall, pillar, deck, ramp, crate, lift };

enum class Goods : std::uint8_t { health, rockets, blades, missiles, bullets };

/// A level. docs/levels.md has its text format.
struct Map {
    struct Start {
        glm::vec3 place{};
        float yaw = 0;
        /// In the text, for what can be checked only once all boxes are known.
        int line = 0;
    };
    struct Supply {
        glm::vec3 place{};
        Goods goods = Goods::health;
    };

    std::string name;
    /// As it was read. The server sends it to each player.
    std::string text;
    Scenery scenery;
    std::vector<Platform> lifts;
    std::vector<Start> starts;
    std::vector<Supply> supplies;
    /// The scenery, without the lifts.
    HeightField ground{Scenery{}};
    /// Whoever falls below it dies.
    float abyss = -20;

    WithPlatforms solid(Step step) const { return {ground, lifts, step}; }
};

/// The error starts with the name of the source, and the line.
Result<std::shared_ptr<const Map>> parse_map(std::string_view text, std::string_view source);

}  // namespace throng::arena
