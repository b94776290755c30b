#pragma once

// What the HUDs of the deathmatch and the battle share.

#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

inline constexpr auto centred = Lettering::Align::centre;
inline constexpr auto flush_right = Lettering::Align::right;

void draw_health(const Canvas& canvas, float health, float maximum);
void draw_crosshair(const Canvas& canvas);
void draw_key_help(const Canvas& canvas, const std::string& help);
/// Nothing once the wait is over.
void draw_respawn_wait(const Canvas& canvas, int seconds);

/// What flares up and fades: the hit marker, the glow of a wound, and a banner.
class Alerts {
public:
    void mark_hit(Colour colour);
    void mark_hurt(float damage) { hurt_ = std::min(1.0F, hurt_ + 0.35F + damage / 80); }
    void announce(std::string banner);

    /// Call it once a frame.
    void draw(const Canvas& canvas, float seconds);

private:
    /// These fade from 1 to 0.
    float hit_ = 0;
    float hurt_ = 0;
    float banner_life_ = 0;
    Colour hit_colour_{};
    std::string banner_;
};

}  // namespace throng::arena::client
