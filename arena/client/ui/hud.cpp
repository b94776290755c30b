#include "arena/client/ui/hud.hpp"

#include <throng/world/shown.hpp>

#include <fmt/core.h>

#include "arena/client/ui/gauges.hpp"
#include "arena/client/ui/scoreboard.hpp"
#include "arena/rules/pickup.hpp"

namespace throng::arena::client {
namespace {

void draw_name_tag(const Canvas& canvas, const Frame& frame, const Fighter& fighter) {
    if (fighter.dead || !fighter.contender || fighter.handle() == frame.fighter.handle()) return;
    const glm::vec3 head = shown<&Movement::position>(fighter) + 1.7F * upwards;
    const std::optional<glm::vec2> on_screen = frame.camera.project(head + 0.35F * upwards);
    if (!on_screen || frame.map.ground.cast(frame.camera.eye, head - frame.camera.eye)) return;
    const glm::vec2 at = *on_screen * canvas.size();
    const Colour colour = colour_of_contender(fighter.contender);
    const float health = fighter.health.value() / std::max(fighter.health.maximum(), 1.0F);
    canvas.text(at - glm::vec2{0, 23}, shown_name(fighter.contender->name),
                {16, glm::mix(colour, white, 0.5F), centred});
    canvas.rectangle(at - glm::vec2{21, 6}, {42, 5}, panel_colour, 0.7F);
    canvas.rectangle(at - glm::vec2{20, 5}, {40 * health, 3}, colour);
}

void draw_ammo(const Canvas& canvas, const Fighter& fighter) {
    glm::vec2 at{canvas.size().x - 386, canvas.size().y - 92};
    canvas.text(at + glm::vec2{362, -22}, traits_of(fighter.weapon).name, {16, white, flush_right});
    for (std::size_t slot = 0; slot < weapon_count; ++slot) {
        const auto weapon = static_cast<Weapon>(slot);
        const bool is_drawn = weapon == fighter.weapon;
        const float opacity = fighter.rounds_of(weapon) > 0 ? 1 : 0.35F;
        const Colour colour = colour_of(goods_for(weapon));
        canvas.rectangle(at, {86, 56}, is_drawn ? 0.4F * colour : panel_colour, is_drawn ? 0.85F : 0.6F);
        canvas.rectangle(at + glm::vec2{0, 52}, {86, 4}, colour, opacity);
        canvas.text(at + glm::vec2{6, 4}, std::to_string(slot + 1), {.colour = muted, .opacity = opacity});
        canvas.text(at + glm::vec2{78, is_drawn ? 5 : 17}, std::to_string(fighter.rounds_of(weapon)),
                    {is_drawn ? 44.0F : 30.0F, is_drawn ? white : muted, flush_right, opacity});
        at.x += 92;
    }
}

void draw_standing(const Canvas& canvas, const Frame& frame, const Bout& bout) {
    const std::vector<const Contender*> all = ranking(frame.world);
    const auto rank = std::ranges::find(all, frame.contender.get()) - all.begin() + 1;
    const int left = seconds_until(bout.ends_at, frame.world);
    const float middle = canvas.middle().x;
    canvas.rectangle({middle - 120, 12}, {240, 58}, panel_colour, 0.6F);
    canvas.text({middle, 15}, bout.ends_at != 0 ? fmt::format("{}:{:02}", left / 60, left % 60) : "--:--",
                {30, bout.ends_at != 0 && left <= 30 ? amber : white, centred});
    canvas.text({middle, 47},
                fmt::format("Frags {}    Place {} of {}", frame.contender->frags, rank, all.size()),
                {16, muted, centred});
}

std::string key_help(const Frame& frame) {
    if (frame.missile)
        return fmt::format("Steer with the mouse   Fire sets it off   Fuel {} s",
                           seconds_until(frame.missile->runs_out_at, frame.world));
    const bool has_thrower = frame.fighter && frame.fighter->weapon == Weapon::blades;
    return fmt::format(
        "{}   Space jump   Shift sprint   1-4 weapons   Tab scores   Enter chat   F3 network   "
        "Esc menu",
        has_thrower ? "Right click laser" : "WASD move");
}

}  // namespace

void draw_hud(const Canvas& canvas, const Frame& frame, bool with_scores) {
    const Ref<Bout> bout = find_bout(frame.world);
    if (!bout || !frame.contender) return;
    frame.world.each<Fighter>([&](const Fighter& fighter) { draw_name_tag(canvas, frame, fighter); });
    if (frame.fighter) {
        if (!frame.fighter->shines()) draw_crosshair(canvas);
        draw_health(canvas, frame.fighter->health.value(), frame.fighter->health.maximum());
        draw_ammo(canvas, *frame.fighter);
    } else {
        draw_respawn_wait(canvas, seconds_until(frame.contender->respawns_at, frame.world));
    }
    if (bout->playing) draw_standing(canvas, frame, *bout);
    if (with_scores || !bout->playing) draw_scoreboard(canvas, frame, *bout);
    draw_key_help(canvas, key_help(frame));
}

}  // namespace throng::arena::client
