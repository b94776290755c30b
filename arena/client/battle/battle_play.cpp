#include "arena/client/battle/battle_play.hpp"

#include <throng/world/shown.hpp>

#include <fmt/core.h>

#include "arena/client/battle/battle_hud.hpp"
#include "arena/client/draw/models.hpp"
#include "arena/rules/battle/grenade.hpp"

namespace throng::arena::client {
namespace {

/// Dust and sparks are too small to see where the picture is more metres high than this.
constexpr float impacts_within = 90;

void draw_grenades(Shapes& shapes, World& world) {
    world.each<Grenade>([&](const Grenade& grenade) {
        const glm::vec3 place =
            glm::mix(grenade.before, grenade.flight.position, world.view_time().fraction) + 0.12F * upwards;
        shapes.ball(place, 0.13F, {gunmetal});
        // It blinks, as a warning.
        if (grenade.ticks_left % 6 < 3) shapes.puff(place, 0.5F, light_veil(laser_red));
        draw_blob_shadow(shapes, place, 0.3F, battlefield().ground);
    });
}

Colour tracer_colour(Side side) {
    return side == Side::west ? Colour{0.6F, 0.92F, 1} : Colour{1, 0.72F, 0.25F};
}

}  // namespace

BattlePlay::BattlePlay(Client& client, Controls& controls, const Speakers& speakers, Tally& tally, View view)
    : client_(client), controls_(controls), speakers_(speakers), tally_(tally), cameraman_(view) {}

Orders BattlePlay::sample_input(Handle actor) {
    follow_life(client_.world().get<Soldier>(actor));
    return controls_.take_orders();
}

void BattlePlay::follow_life(Ref<Soldier> soldier) {
    soldier_ = soldier;
    const bool was_alive = std::exchange(is_alive_, soldier && !soldier->body.is_dead());
    if (!soldier || was_alive == is_alive_) return;
    if (is_alive_) {
        // By its place, since an input from before the revival may have turned it since.
        const glm::vec3 way = battlefield().posts[soldier->post] - soldier->movement.position;
        return controls_.face(std::atan2(way.y, way.x));
    }
    alerts_.announce("You have fallen");
    speakers_.play(Cue{Cue::Kind::died, soldier->movement.position}, camera_);
}

void BattlePlay::follow_front() {
    client_.world().each<Front>([this](const Front& front) {
        for (const Side side : {Side::west, Side::east}) {
            const auto index = static_cast<std::size_t>(side);
            if (front_ && front.victories[index] > front_->victories[index])
                alerts_.announce(fmt::format("The {} has won", name_of(side)));
        }
        front_ = front;
    });
}

void BattlePlay::present(const ShotCue& cue) {
    tally_.count(cue, soldier_);
    army_.react(cue);
    speakers_.play(cue, camera_);
    mark(cue);
    if (const Ref<Soldier> shooter = client_.world().get<Soldier>(cue.actor))
        gunfire_.show(cue, tracer_colour(shooter->side));
    if (cue.kind == ShotCue::Kind::exploded ||
        camera_.spread() * glm::distance(cue.to, camera_.eye) < impacts_within)
        effects_.show(cue, battlefield().ground);
}

/// The hit marker is white for the player's own claim, and takes colour when the server agrees.
void BattlePlay::mark(const ShotCue& cue) {
    using enum ShotCue::Kind;
    if (cue.kind == hit && cue.actor == soldier_.handle()) {
        alerts_.mark_hurt(10);
        speakers_.play(Cue{Cue::Kind::hurt, cue.to}, camera_);
    }
    if (cue.kind == hit_claimed) alerts_.mark_hit(white);
    if (cue.kind != hit_confirmed && cue.kind != kill_confirmed) return;
    alerts_.mark_hit(cue.kind == kill_confirmed ? laser_red : amber);
    speakers_.play_hit_marker();
    if (cue.kind == kill_confirmed) alerts_.announce("Enemy down");
}

void BattlePlay::draw(Renderer& renderer, const Camera& lens, float seconds, NetMarks marks) {
    World& world = client_.world();
    follow_life(world.get<Soldier>(world.possessed()));
    follow_front();
    const Front front = front_.value_or(Front{});
    BattleFrame frame{world, front, soldier_, controls_.gaze(), seconds, marks};
    cameraman_.follow(frame, lens, controls_.wants_scope());
    camera_ = frame.camera;
    controls_.set_zoom(cameraman_.zoom());
    draw_field(renderer, frame);

    const Canvas canvas;
    alerts_.draw(canvas, seconds);
    draw_battle_hud(canvas, frame, army_.in_view());
    minimap_.draw(canvas, frame);
    tally_.count_soldiers(world.count<Soldier>(), army_.in_view());
    tally_.count_frame(is_alive_ ? std::optional{shown<&Movement::position>(soldier_)} : std::nullopt,
                       frame.gaze, client_.stats().timeline.corrections);
}

void BattlePlay::draw_field(Renderer& renderer, const BattleFrame& frame) {
    shapes_.begin(frame.camera);
    army_.muster(shapes_, frame, minimap_);
    draw_props(shapes_, frame, clock_);
    draw_grenades(shapes_, frame.world);
    effects_.draw(shapes_);
    gunfire_.draw(shapes_, frame.camera);
    renderer.draw(frame.camera, shapes_, dust, [&] {
        army_.draw(frame);
        land_.draw(frame);
    });
    effects_.advance(frame.seconds);
    gunfire_.advance(frame.seconds);
    clock_ = std::fmod(clock_ + frame.seconds, glm::two_pi<float>());
}

}  // namespace throng::arena::client
