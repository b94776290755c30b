#include "arena/client/battle/battle_hud.hpp"

#include <fmt/core.h>

#include "arena/client/ui/gauges.hpp"
#include "arena/client/ui/scoreboard.hpp"

namespace throng::arena::client {
namespace {

/// Each side's bar grows towards the middle, and reaches it when that side wins.
void draw_score(const Canvas& canvas, const Front& front, Side side) {
    constexpr float bar = 116;
    const int score = front.scores[static_cast<std::size_t>(side)];
    const float filled = bar * static_cast<float>(score) / Front::winning_score;
    const float edge = canvas.middle().x + homeward(side) * (bar + 4);
    const bool is_west = side == Side::west;
    const Colour colour = colour_of(side);
    canvas.text({edge + homeward(side) * 50, 14}, std::to_string(score), {30, white, centred});
    canvas.text({edge + homeward(side) * 50, 44}, name_of(side),
                {16, glm::mix(colour, white, 0.35F), centred});
    canvas.rectangle({is_west ? edge : edge - bar, 22}, {bar, 8}, colour, 0.3F);
    canvas.rectangle({is_west ? edge : edge - filled, 22}, {filled, 8}, colour);
}

void draw_front(const Canvas& canvas, const Front& front) {
    canvas.rectangle({canvas.middle().x - 220, 12}, {440, 56}, panel_colour, 0.6F);
    for (const Side side : {Side::west, Side::east}) draw_score(canvas, front, side);
    glm::vec2 at{canvas.middle().x - 120, 38};
    for (int post = 0; post < post_count; ++post) {
        const int hold = front.holds[post];
        const float filled = 22 * static_cast<float>(std::abs(hold)) / Front::firm_hold;
        canvas.rectangle(at, {22, 22}, colour_of(front.holder(post)), 0.25F);
        canvas.rectangle(at + glm::vec2{0, 22 - filled}, {22, filled},
                         colour_of(hold < 0 ? Side::west : Side::east));
        at.x += 27.25F;
    }
}

void draw_kit(const Canvas& canvas, const Soldier& soldier) {
    const glm::vec2 at{canvas.size().x - 286, canvas.size().y - 92};
    canvas.rectangle(at, {270, 56}, panel_colour, 0.6F);
    canvas.text(at + glm::vec2{46, 6}, std::to_string(soldier.combat.ammo(Guns::grenade)),
                {44, white, flush_right});
    canvas.text(at + glm::vec2{58, 9}, "grenades", {.colour = muted});
    canvas.text(at + glm::vec2{58, 29}, fmt::format("Kills {}    Deaths {}", soldier.kills, soldier.deaths));
}

void draw_scope(const Canvas& canvas) {
    constexpr float radius = 300;
    const glm::vec2 middle = canvas.middle();
    canvas.edges(black, 0.9F);
    canvas.ring(middle, radius, 8, panel_colour, 0.85F);
    for (const glm::vec2 way : {glm::vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
        canvas.line(middle + 60.0F * way, middle + radius * way, panel_colour, 0.7F);
}

void draw_head_count(const Canvas& canvas, std::size_t held, std::size_t in_view) {
    const glm::vec2 at{canvas.size().x - 236, 232};
    canvas.rectangle(at, {220, 42}, panel_colour, 0.75F);
    canvas.text(at + glm::vec2{110, 3}, fmt::format("{} soldiers", held), {16, white, centred});
    canvas.text(at + glm::vec2{110, 21}, fmt::format("{} in view", in_view), {16, muted, centred});
}

}  // namespace

const char* name_of(Side side) {
    return side == Side::west ? "West" : "East";
}

void draw_battle_hud(const Canvas& canvas, const BattleFrame& frame, std::size_t soldiers_in_view) {
    if (frame.scopes) draw_scope(canvas);
    if (frame.aims) draw_crosshair(canvas);
    draw_front(canvas, frame.front);
    draw_head_count(canvas, frame.world.count<Soldier>(), soldiers_in_view);
    draw_key_help(canvas,
                  "WASD move   Right button scope   G grenade   Space jump   Shift sprint   V view   F3 "
                  "network   Esc menu");
    if (!frame.soldier) return;
    draw_health(canvas, static_cast<float>(frame.soldier->health), soldier_health);
    draw_kit(canvas, *frame.soldier);
    if (!frame.is_alive()) draw_respawn_wait(canvas, seconds_until(frame.soldier->revives_at, frame.world));
}

}  // namespace throng::arena::client
