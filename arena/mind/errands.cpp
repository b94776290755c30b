#include "arena/mind/errands.hpp"

#include <algorithm>

namespace throng::arena {
namespace {

constexpr float low_health = 40;
/// A pickup at this distance is half as tempting as one at hand.
constexpr float tempting_within = 12;
constexpr float lure_of_roaming = 0.3F;

/// About 1 for something that is sorely missed.
float want_of(const Fighter& fighter, Goods goods) {
    if (goods == Goods::health) return 2 * (1 - fighter.health.value() / fighter.health.maximum());
    const auto weapon = static_cast<Weapon>(static_cast<int>(goods) - static_cast<int>(Goods::rockets));
    const float missing =
        1 - static_cast<float>(fighter.rounds_of(weapon)) / static_cast<float>(traits_of(weapon).most_ammo);
    return missing * missing;
}

Ref<Pickup> most_tempting(const Fighter& self, Dice& dice) {
    Ref<Pickup> best;
    float best_lure = is_needy(self) ? 0 : lure_of_roaming;
    self.world().each<Pickup>([&](Pickup& pickup) {
        if (!pickup.is_wanted_by(self)) return;
        const float distance = glm::distance(pickup.position, self.movement.position);
        const float lure =
            want_of(self, pickup.goods) * dice.between(0.6F, 1.4F) / (1 + distance / tempting_within);
        if (lure > best_lure) best = ref_to(pickup);
        best_lure = std::max(best_lure, lure);
    });
    return best;
}

}  // namespace

bool is_needy(const Fighter& fighter) {
    return fighter.health.value() < low_health || !fighter.first_loaded();
}

glm::vec2 Errands::follow(const Fighter& self, Dice& dice) {
    const bool has_new_need = !std::exchange(was_needy_, is_needy(self)) && is_needy(self);
    const bool is_in_vain = pickup_.handle() && !(pickup_ && pickup_->is_wanted_by(self));
    if (route_.is_stuck()) {
        roam(self.movement.position, dice);
    } else if (route_.is_over() || has_new_need || is_in_vain) {
        choose(self, dice);
    }
    return route_.follow(self.movement.position);
}

void Errands::chase(const Fighter& self, glm::vec3 place) {
    pickup_ = nullptr;
    route_ = {navigation_, self.movement.position, place};
}

void Errands::choose(const Fighter& self, Dice& dice) {
    pickup_ = most_tempting(self, dice);
    if (pickup_) route_ = {navigation_, self.movement.position, pickup_->position};
    if (!pickup_ || !route_.has_way() || route_.is_over()) roam(self.movement.position, dice);
}

void Errands::roam(glm::vec3 feet, Dice& dice) {
    constexpr float blind_reach = 10;
    constexpr float worth_going = 4;
    pickup_ = nullptr;
    std::optional<glm::vec3> goal = navigation_ ? navigation_->random_point(feet, dice.seed()) : std::nullopt;
    // On top of a crate, all that can be reached is near.
    if (!goal || glm::distance(*goal, feet) < worth_going)
        goal = feet + blind_reach * glm::vec3{dice.between(-1, 1), dice.between(-1, 1), 0};
    route_ = {navigation_, feet, *goal};
}

}  // namespace throng::arena
