#pragma once

#include "arena/client/battle/battle_frame.hpp"
#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// What is written over a battle: the scores and posts, the crosshair or the scope, health and grenades.
void draw_battle_hud(const Canvas& canvas, const BattleFrame& frame, std::size_t soldiers_in_view);

const char* name_of(Side side);

}  // namespace throng::arena::client
