#pragma once

#include "arena/mind/dice.hpp"
#include "arena/mind/route.hpp"
#include "arena/rules/pickup.hpp"

namespace throng::arena {

/// It is badly hurt or has nothing to fire, and would rather fetch something than fight.
bool is_needy(const Fighter& fighter);

/// Decides where a bot goes: to the pickup that it wants most for the distance, or else anywhere.
class Errands {
public:
    /// The navigation may be null.
    explicit Errands(const Navigation* navigation) : navigation_(navigation) {}

    /// As `Route::follow`.
    glm::vec2 follow(const Fighter& self, Dice& dice);
    /// Drops the errand, to look for somebody there.
    void chase(const Fighter& self, glm::vec3 place);

    bool is_stuck() const { return route_.is_stuck(); }

private:
    void choose(const Fighter& self, Dice& dice);
    void roam(glm::vec3 feet, Dice& dice);

    const Navigation* navigation_;
    Route route_;
    Ref<Pickup> pickup_;
    bool was_needy_ = false;
};

}  // namespace throng::arena
