#include "arena/client/ui/hud.hpp"

#include <throng/world/shown.hpp>

#include <fmt/core.h>

#include "arena/client/ui/scoreboard.hpp"
#include "arena/rules/pickup.hpp"

namespace throng::arena::client {
namespace {

constexpr auto centred = Lettering::Align::centre;
constexpr auto flush_right = Lettering::Align::right;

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

void draw_health(const Canvas& canvas, const Attribute& health) {
    const float share = health.value() / std::max(health.maximum(), 1.0F);
    const Colour colour = share > 0.3F ? colour_of(Goods::health) : Colour{1, 0.3F, 0.25F};
    const glm::vec2 at{24, canvas.size().y - 92};
    canvas.rectangle(at, {270, 56}, panel_colour, 0.6F);
    canvas.text(at + glm::vec2{94, 6}, fmt::format("{:.0f}", std::ceil(health.value())),
                {44, white, flush_right});
    canvas.text(at + glm::vec2{106, 9}, "health", {.colour = muted});
    canvas.rectangle(at + glm::vec2{106, 31}, {150, 12}, white, 0.18F);
    canvas.rectangle(at + glm::vec2{106, 31}, {150 * share, 12}, colour);
}

void draw_ammo(const Canvas& canvas, const Fighter& fighter) {
    glm::vec2 at{canvas.size().x - 294, canvas.size().y - 92};
    canvas.text(at + glm::vec2{270, -22}, traits_of(fighter.weapon).name, {16, white, flush_right});
    for (std::size_t slot = 0; slot < weapon_count; ++slot) {
        const auto weapon = static_cast<Weapon>(slot);
        const bool is_drawn = weapon == fighter.weapon;
        const float opacity = fighter.ammo[slot] > 0 ? 1 : 0.35F;
        const Colour colour = colour_of(goods_for(weapon));
        canvas.rectangle(at, {86, 56}, is_drawn ? 0.4F * colour : panel_colour, is_drawn ? 0.85F : 0.6F);
        canvas.rectangle(at + glm::vec2{0, 52}, {86, 4}, colour, opacity);
        canvas.text(at + glm::vec2{6, 4}, std::to_string(slot + 1), {.colour = muted, .opacity = opacity});
        canvas.text(at + glm::vec2{78, is_drawn ? 5 : 17}, std::to_string(fighter.ammo[slot]),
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
        "{}   Space jump   Shift sprint   1 2 3 weapons   Tab scores   Enter chat   F3 network   "
        "Esc menu",
        has_thrower ? "Right click laser" : "WASD move");
}

void draw_key_help(const Canvas& canvas, const std::string& help) {
    const float width = canvas.width_of(help) + 20;
    const glm::vec2 at{canvas.middle().x, canvas.size().y - 25};
    canvas.rectangle(at - glm::vec2{width / 2, 3}, {width, 22}, panel_colour, 0.7F);
    canvas.text(at, help, {16, white, centred, 0.9F});
}

}  // namespace

void Hud::mark_kill(const Notice& kill, const std::string& own_name) {
    if (kill.who.empty() || (kill.who != own_name && kill.what != own_name)) return;
    banner_ = kill.who == own_name ? "You fragged " + kill.what : "Fragged by " + kill.who;
    banner_life_ = 1;
}

void Hud::draw(const Canvas& canvas, const Frame& frame, bool with_scores) {
    const Ref<Bout> bout = find_bout(frame.world);
    if (!bout || !frame.contender) return;
    frame.world.each<Fighter>([&](const Fighter& fighter) { draw_name_tag(canvas, frame, fighter); });
    if (hurt_ > 0) canvas.edges(laser_red, 0.7F * hurt_);
    if (frame.fighter) {
        draw_crosshair(canvas, frame);
        draw_health(canvas, frame.fighter->health);
        draw_ammo(canvas, *frame.fighter);
    } else if (const int wait = seconds_until(frame.contender->respawns_at, frame.world); wait > 0) {
        canvas.text({canvas.middle().x, 520}, fmt::format("Back in {}", wait), {36, white, centred});
    }
    if (banner_life_ > 0)
        canvas.text({canvas.middle().x, 150}, banner_,
                    {30, amber, centred, std::min(1.0F, 4 * banner_life_)});
    if (bout->playing) draw_standing(canvas, frame, *bout);
    if (with_scores || !bout->playing) draw_scoreboard(canvas, frame, *bout);
    draw_key_help(canvas, key_help(frame));

    hit_ -= std::min(hit_, 3 * frame.seconds);
    hurt_ -= std::min(hurt_, 2 * frame.seconds);
    banner_life_ -= std::min(banner_life_, 0.4F * frame.seconds);
}

void Hud::draw_crosshair(const Canvas& canvas, const Frame& frame) const {
    const glm::vec2 middle = canvas.middle();
    for (const glm::vec2 way : {glm::vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        if (!frame.fighter->shines()) canvas.line(middle + 4.0F * way, middle + 11.0F * way, white);
        const glm::vec2 slant{way.x - way.y, way.x + way.y};
        if (hit_ > 0) canvas.line(middle + 9.0F * slant, middle + 17.0F * slant, amber, hit_);
    }
}

}  // namespace throng::arena::client
