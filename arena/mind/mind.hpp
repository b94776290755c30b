#pragma once

#include "arena/mind/atlas.hpp"
#include "arena/mind/errands.hpp"
#include "arena/mind/footwork.hpp"
#include "arena/mind/gaze.hpp"
#include "arena/mind/gunner.hpp"

namespace throng::arena {

/// Plays a deathmatch, on the server or on a client. Either way it uses only what a client knows, and acts
/// only through a player's commands.
class Mind {
public:
    /// The atlas must outlive it.
    Mind(Atlas& atlas, std::uint32_t seed) : atlas_(&atlas), dice_(seed) {}

    /// The command for one tick of its fighter, or of the missile that this pilots.
    Command think(const Fighter& self);
    /// The same for `Client::on_input`, which asks for each of the two: a missile gets its fighter's.
    Command think(World& world, Handle steered);

private:
    /// What it forgets when it dies.
    struct Life {
        Handle fighter;
        Gaze gaze;
        Errands errands;
        Senses senses;
        Footwork footwork;
        Gunner gunner;
    };

    Command travel(const Fighter& self);
    Command fight(const Fighter& self, const Foe& foe);
    Command pilot(const Fighter& self, const Missile& missile);
    Move walk(glm::vec2 way) const;

    Atlas* atlas_;
    Dice dice_;
    std::optional<Life> life_;
    Command latest_;
};

/// A name for the bot of that number. They repeat, and the server then adds a number.
std::string_view bot_name(std::size_t number);

}  // namespace throng::arena
