#pragma once

// What the battle and the deathmatch's rifle share.

#include <throng/gameplay/combat.hpp>

namespace throng::arena {

struct Guns : PlainShots {
    static constexpr unsigned weapons = 2;
    /// Enough for the rifle's rate in the midground, with an update lost.
    static constexpr unsigned shot_burst = 2;
    static constexpr unsigned hit_burst = 2;

    static constexpr std::uint8_t rifle = 0;
    static constexpr std::uint8_t grenade = 1;
};

/// Something of a shot that a player may see or hear.
struct ShotCue {
    enum class Kind : std::uint8_t {
        // `actor` is the shooter, and the shot goes from `from` to `to`.
        fired,
        fired_afar,  ///< Its end is rough.
        thrown,
        exploded,

        // `actor` is the target, which was struck at `to` by a shot from `from`.
        hit,
        hit_afar,  ///< Both places are the target's.

        // The same for this player's own shots.
        hit_claimed,
        hit_confirmed,
        kill_confirmed,
        hit_refused
    };

    Kind kind;
    Handle actor;
    glm::vec3 from;
    glm::vec3 to;
};

/// Has a client's rules turn what they are told into the stage's `on_shot_cue`.
void cue_shots(ShotRules<Guns>& rules, World& world);

/// Fires the rifle along a line, and applies it to the first actor in the way. With `only`, others do not
/// count, which spares a crowd's minds a search through everybody.
void fire_rifle(Combat<Guns>& combat, glm::vec3 muzzle, glm::vec3 way, const Collision& solid,
                Handle only = {});

}  // namespace throng::arena
