#include "arena/mind/gunner.hpp"

#include <algorithm>

#include "arena/rules/blade.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena {
namespace {

constexpr float reaction_seconds = 0.5F;
/// People lead by less than they should.
constexpr float lead_share = 0.85F;
constexpr float too_near_for_rockets = 4;
constexpr float laser_beyond = 10;
/// Its fighter stands still while it pilots, so it wants the foe far away.
constexpr float missile_beyond = 18;
constexpr float click_seconds = 0.5F;

float fitness(Weapon weapon, float distance) {
    switch (weapon) {
        case Weapon::rockets: return distance > too_near_for_rockets ? 1.1F : 0.1F;
        case Weapon::blades: return 1;
        case Weapon::missile: return distance > missile_beyond ? 1 : 0.05F;
        case Weapon::rifle: return 1;
    }
    return 0;
}

}  // namespace

void Gunner::handle_weapons(const Fighter& self, const Foe* foe, Dice& dice, Command& command) {
    const bool is_due = has_run_out(next_choice_in_) || self.rounds_of(weapon_) == 0;
    if (foe && is_due) choose(self, glm::distance(foe->feet, self.movement.position), dice);
    if (self.weapon != weapon_ && self.rounds_of(weapon_) > 0) command.draw = weapon_;
    // A laser that is left on gives its holder away.
    const bool should_shine = wants_laser_ && next_choice_in_ > 0;
    command.alternate =
        has_run_out(next_click_in_) && self.weapon == Weapon::blades && self.laser != should_shine;
    if (command.alternate) next_click_in_ = click_seconds;
}

void Gunner::choose(const Fighter& self, float distance, Dice& dice) {
    float best = 0;
    for (const Weapon weapon : {Weapon::rockets, Weapon::blades, Weapon::missile, Weapon::rifle}) {
        const float liking =
            self.rounds_of(weapon) > 0 ? fitness(weapon, distance) * dice.between(0.5F, 1) : 0;
        if (liking > best) weapon_ = weapon;
        best = std::max(best, liking);
    }
    wants_laser_ = distance > laser_beyond && dice.chance(0.6F);
    next_choice_in_ = dice.between(2, 4);
}

glm::vec3 Gunner::aim_point(const Fighter& self, const Foe& foe) {
    // What is guided finds its own way, and the dot must be on the foe for that. A bullet takes no time.
    if (self.shines() || self.weapon == Weapon::missile || self.weapon == Weapon::rifle) return foe.chest();
    const bool is_rocket = self.weapon == Weapon::rockets;
    const float flight_seconds =
        glm::distance(foe.feet, self.movement.position) / (is_rocket ? Rocket::speed : Blade::speed);
    const glm::vec3 lead = lead_share * flight_seconds * glm::vec3{glm::vec2{foe.velocity}, 0};
    // A rocket that misses the feet still bursts beside them, if the ground there can be seen.
    const bool sees_ground = foe.feet.z < self.movement.position.z + 1;
    return lead + (is_rocket && sees_ground ? foe.feet + glm::vec3{0, 0, 0.2F} : foe.chest());
}

bool Gunner::may_fire(const Fighter& self, const Foe& foe, glm::vec3 muzzle) const {
    if (foe.known_for < reaction_seconds || self.weapon != weapon_) return false;
    const glm::vec3 way = aim_point(self, foe) - muzzle;
    const std::optional<Contact> wall = stage_of(self).map->ground.cast(muzzle, way);
    return !wall || wall->share * glm::length(way) > too_near_for_rockets;
}

}  // namespace throng::arena
