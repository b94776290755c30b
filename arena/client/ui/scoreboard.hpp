#pragma once

#include "arena/client/draw/frame.hpp"
#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// A client trusts no server with its screen, so every name goes through this.
std::string shown_name(const std::string& name);

/// Whole seconds from the newest tick until another, and 0 once that has passed.
int seconds_until(Tick tick, const World& world);

/// The best first.
std::vector<const Contender*> ranking(World& world);

void draw_scoreboard(const Canvas& canvas, const Frame& frame, const Bout& bout);

}  // namespace throng::arena::client
