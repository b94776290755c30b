#pragma once

#include "arena/rules/fighter.hpp"

namespace throng::arena {

/// The deathmatch's rifle. It has no actor: its shots go through the fighter's `Combat`.
struct Rifle {
    static constexpr float damage = 25;
    static constexpr float range = 150;

    /// The world's rules for it, which the first call makes.
    static ShotRules<Guns>& rules_of(World& world);
    /// Call it in the fighter's step, on every side. Only the shooter's side fires, and only once a tick.
    static void fire(Fighter& fighter, const AimLine& line, Step step);
};

}  // namespace throng::arena
