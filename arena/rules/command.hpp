#pragma once

#include <throng/gameplay/movement.hpp>

#include "arena/rules/stage.hpp"

namespace throng::arena {

/// What a player or a bot wants in one tick. It steers a fighter, and also the missile that one pilots.
struct Command {
    Move move;
    /// Held, it fires at the weapon's rate.
    bool fire = false;
    /// The button went down since the last tick, which a quick tap needs. It also sets off a missile.
    bool trigger = false;
    /// Toggles the blade thrower's laser.
    bool alternate = false;
    std::optional<Weapon> draw;

    static constexpr auto replication() {
        return describe<Command>(
            "Command", field<&Command::move>("move"), field<&Command::fire>("fire"),
            field<&Command::trigger>("trigger", one_shot), field<&Command::alternate>("alternate", one_shot),
            field<&Command::draw>("draw", range(Weapon::rockets, Weapon::rifle), one_shot));
    }
};

}  // namespace throng::arena
