#pragma once

#include <throng/world/world.hpp>

#include <random>
#include <vector>

#include "arena/rules/game.hpp"
#include "arena/rules/wanderer.hpp"

namespace throng::arena {

/// The crowd's mode on a server: a walker for each player, and NPCs to fill the world.
class Walk {
public:
    Walk(World& world, int npcs);

    void join(PlayerId player);
    void leave(PlayerId player);
    /// Moves the NPCs. A player's walker moves when its input comes.
    void step(Step step);

private:
    struct Npc {
        Ref<Walker> walker;
        Wanderer mind;
    };

    Ref<Walker> spawn_walker();

    World& world_;
    std::vector<Npc> npcs_;
    std::mt19937 random_;
};

}  // namespace throng::arena
