#include "arena/mind/rifleman.hpp"

#include <throng/gameplay/sight.hpp>
#include <throng/world/shown.hpp>

namespace throng::arena {
namespace {

/// Where both sides are, so that it has enemies among its nearest.
constexpr float roaming_radius = 35;
constexpr glm::vec3 rifle_height{0, 0, 1.35F};

bool is_fair_game(const Soldier& other, const Soldier& self) {
    return other.side != self.side && !other.body.is_dead() &&
           self.world().tier(other.handle()) == Tier::foreground;
}

}  // namespace

Rifleman::Rifleman(std::uint32_t seed) : drill_(seed, 0, roaming_radius) {}

Orders Rifleman::think(World& world, Handle steered) {
    Soldier* const self = world.get<Soldier>(steered).get();
    if (!self) return {};
    wants_to_fire_ = (drill_.is_time_to_fire() || wants_to_fire_) && !self->body.is_dead();
    if (wants_to_fire_) fire(*self);
    return {.move = drill_.march(*self)};
}

void Rifleman::fire(Soldier& self) {
    const glm::vec3 muzzle = self.movement.position + rifle_height;
    if (!target_ || !is_fair_game(*target_, self)) target_ = choose_target(self, muzzle);
    // A client that decodes only its foreground writes that seldom, and an old place would be refused.
    if (target_ && self.world().updated_at(target_) + 1 < self.world().tick()) return;
    wants_to_fire_ = false;
    // With no enemy near, it fires towards their lines.
    const glm::vec3 lines = battlefield().posts[self.post] + glm::vec3{-100 * homeward(self.side), 0, 0};
    const glm::vec3 feet = target_ ? shown<&Movement::position>(target_->movement) : lines;
    drill_.watch(feet);
    self.shoot(muzzle, drill_.aim_at(muzzle, feet), target_);
}

/// Any one of those that it can see.
Ref<Soldier> Rifleman::choose_target(Soldier& self, glm::vec3 muzzle) {
    Ref<Soldier> chosen;
    std::size_t count = 0;
    self.world().each<Soldier>([&](Soldier& other) {
        if (is_fair_game(other, self) && drill_.any_below(++count) == 0 &&
            is_line_free(muzzle, other.movement.position + rifle_height, battlefield().ground))
            chosen = ref_to(other);
    });
    return chosen;
}

}  // namespace throng::arena
