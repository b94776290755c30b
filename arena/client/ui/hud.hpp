#pragma once

#include "arena/client/draw/frame.hpp"
#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// What is written over a deathmatch: name tags, the crosshair, health, ammunition, the clock and the scores.
void draw_hud(const Canvas& canvas, const Frame& frame, bool with_scores);

}  // namespace throng::arena::client
