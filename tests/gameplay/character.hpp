#pragma once

#include "levels.hpp"

#include <throng/gameplay/movement.hpp>
#include <throng/gameplay/platforms.hpp>

namespace throng::levels {

/// A `Movement` outside any world, which is rounded after each tick as a world would do.
struct Character : Movement {
    Place place;
    std::vector<Platform> platforms;
    MovementOptions options;
    Step now{.tick = 0, .seconds = 1.0F / 30};

    // Over the last `run`.
    int ticks_in_air = 0;
    float highest = 0;

    Character(BackEnd back_end, const Scenery& scenery, glm::vec3 start = {},
              std::vector<Platform> moving = {})
        : place(back_end, scenery), platforms(std::move(moving)) {
        teleport(start);
        run(1);
    }

    void run(int ticks, const Move& move = {}) {
        ticks_in_air = 0;
        highest = position.z;
        for (int tick = 0; tick < ticks; ++tick) {
            ++now.tick;
            step(move, now, WithPlatforms{place.collision(), platforms, now}, options);
            velocity = glm::round(velocity * 100.0F) / 100.0F;
            knock_back = glm::round(knock_back * 100.0F) / 100.0F;
            remainder = glm::round(remainder * 1e4F) / 1e4F;
            ticks_in_air += grounded ? 0 : 1;
            highest = std::max(highest, position.z);
        }
    }

    /// How far it gets in a second.
    glm::vec3 travel(const Move& move) {
        const glm::vec3 start = position;
        run(30, move);
        return position - start;
    }

    /// Whether it stands for ten seconds without the least change of its position.
    bool stays(const Move& move = {}) {
        const glm::vec3 start = position;
        for (int tick = 0; tick < 300 && grounded && position == start; ++tick) run(1, move);
        return grounded && position == start;
    }
};

/// A slab of 6 by 6 m whose top starts at `top`.
inline Platform platform(glm::vec3 top, glm::vec3 velocity) {
    return {{top - glm::vec3{0, 0, 0.25F}, {6, 6, 0.5F}},
            [=](Tick tick) { return velocity * (static_cast<float>(tick) / 30); }};
}

}  // namespace throng::levels
