#pragma once

#include <random>

#include "arena/rules/battle/soldier.hpp"

namespace throng::arena {

/// A soldier's mind, cheap enough for ten thousand: it keeps moving about its post, and fires at one enemy
/// about once a second. The server's NPCs and the bots share it.
class Drill {
public:
    /// It roams within `radius` of a place that is `setback` to its own side of the post.
    Drill(std::uint32_t seed, float setback, float radius);

    /// Call these once a tick. It thinks only in a few of them.
    const Move& march(const Soldier& self);
    bool is_time_to_fire();

    /// Where to aim at an enemy who stands there: at the chest, or more often to one side of it.
    glm::vec3 aim_at(glm::vec3 muzzle, glm::vec3 feet);
    bool feels_like_throwing();
    /// It faces that way from its next thought on.
    void watch(glm::vec3 place) { watched_ = glm::vec2{place}; }

    glm::vec2 any_place(const Soldier& self);
    std::size_t any_below(std::size_t count) { return random_() % count; }

private:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    void think(const Soldier& self);

    std::minstd_rand random_;
    float setback_;
    float radius_;
    Move move_;
    std::optional<glm::vec2> goal_;
    std::optional<glm::vec2> watched_;
    glm::vec2 last_place_{};
    int ticks_to_thought_;
    int ticks_to_shot_;
};

}  // namespace throng::arena
