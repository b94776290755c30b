#include "arena/mind/footwork.hpp"

#include "arena/mind/errands.hpp"

namespace throng::arena {
namespace {

constexpr float duel_within = 13;
/// Out of reach of its own rockets.
constexpr float duel_distance = 8;
constexpr float weave = 0.6F;

glm::vec2 left_of(glm::vec2 way) {
    return {-way.y, way.x};
}

/// No wall and no drop within a stride or two.
bool has_footing(const Fighter& self, glm::vec2 way) {
    const Collision& solid = stage_of(self).map->ground;
    const glm::vec3 hip = self.movement.position + glm::vec3{0, 0, 0.9F};
    const glm::vec3 there = hip + 1.3F * glm::vec3{way, 0};
    return is_line_free(hip, there, solid) && !is_line_free(there, there - glm::vec3{0, 0, 2.5F}, solid);
}

}  // namespace

glm::vec2 Footwork::dodge(const Fighter& self, const Foe& foe, glm::vec2 errand, Dice& dice) {
    if (has_run_out(next_swerve_in_)) {
        side_ = -side_;
        next_swerve_in_ = dice.between(0.5F, 1.6F);
    }
    const glm::vec2 apart{foe.feet - self.movement.position};
    const float distance = glm::length(apart);
    glm::vec2 way = errand + weave * side_ * left_of(errand);
    if (distance < duel_within && distance > 0 && !is_needy(self)) {
        const float closing = glm::clamp((distance - duel_distance) / 4, -1.0F, 1.0F);
        way = (side_ * left_of(apart) + closing * apart) / distance;
    }
    if (has_footing(self, way)) return way;
    next_swerve_in_ = 0;
    return errand;
}

}  // namespace throng::arena
