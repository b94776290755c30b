#pragma once

#include "arena/client/draw/frame.hpp"
#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// What is written over the match: name tags, the crosshair, health, ammunition, the clock and the scores.
class Hud {
public:
    void mark_hit() { hit_ = 1; }
    void mark_hurt(float damage) { hurt_ = std::min(1.0F, hurt_ + 0.35F + damage / 80); }
    void mark_kill(const Notice& kill, const std::string& own_name);

    void draw(const Canvas& canvas, const Frame& frame, bool with_scores);

private:
    void draw_crosshair(const Canvas& canvas, const Frame& frame) const;

    /// These fade from 1 to 0.
    float hit_ = 0;
    float hurt_ = 0;
    float banner_life_ = 0;
    std::string banner_;
};

}  // namespace throng::arena::client
