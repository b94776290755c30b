#include "arena/mind/senses.hpp"

#include <numbers>

#include "arena/mind/dice.hpp"

namespace throng::arena {
namespace {

constexpr Vision ahead{.range = 45, .half_angle = 1};
/// Pain makes it look round.
constexpr Vision all_round{.range = 45, .half_angle = std::numbers::pi_v<float>};
constexpr Vision earshot{.range = 5, .half_angle = std::numbers::pi_v<float>};
constexpr float search_seconds = 0.25F;
constexpr float memory_seconds = 1.5F;
constexpr float judging_seconds = 0.3F;
/// Another must be this much nearer to draw its attention.
constexpr float fickleness = 0.5F;

}  // namespace

void Senses::look(const Fighter& self, glm::vec3 eye, glm::vec3 facing) {
    if (foe_) track(eye, stage_of(self).map->ground);
    if (!has_run_out(next_search_in_)) return;
    next_search_in_ = search_seconds;
    const bool was_hurt = self.health.value() < std::exchange(health_at_search_, self.health.value());
    search(self, eye, facing, was_hurt ? all_round : ahead);
}

void Senses::track(glm::vec3 eye, const Collision& solid) {
    Foe& foe = *foe_;
    if (!foe.fighter || foe.fighter->dead || foe.hidden_for > memory_seconds) return foe_.reset();
    foe.known_for += thought_seconds;
    foe.hidden_for += thought_seconds;
    const Foe now{.feet = foe.fighter->movement.position};
    if (!is_line_free(eye, now.chest(), solid)) return;
    foe.velocity =
        glm::mix(foe.velocity, (now.feet - foe.feet) / foe.hidden_for, thought_seconds / judging_seconds);
    foe.feet = now.feet;
    foe.hidden_for = 0;
}

void Senses::search(const Fighter& self, glm::vec3 eye, glm::vec3 facing, const Vision& vision) {
    const Collision& solid = stage_of(self).map->ground;
    float nearest =
        foe_ && foe_->is_visible() ? fickleness * glm::distance(eye, foe_->chest()) : vision.range;
    self.world().each<Fighter>([&](Fighter& other) {
        const Foe seen{.fighter = ref_to(other), .feet = other.movement.position};
        const float distance = glm::distance(eye, seen.chest());
        if (&other == &self || other.dead || distance >= nearest) return;
        if (!vision.sees(eye, facing, seen.chest(), solid) && !earshot.sees(eye, facing, seen.chest(), solid))
            return;
        nearest = distance;
        foe_ = seen;
    });
}

}  // namespace throng::arena
