#include "bench/race/actors.hpp"

#include <algorithm>

namespace throng::bench::race {
namespace {

constexpr float friction = 15;
constexpr float thrust = 45;
constexpr float top_speed = 12;
constexpr float kick_speed = 20;
constexpr float shot_speed = 25;

// What only the server knows of a shot, so that its client guesses wrong.

bool jams(std::uint32_t serial) {
    return serial % 5 == 0;
}

bool is_intercepted(std::uint32_t serial) {
    return serial % 7 == 0;
}

}  // namespace

void Body::teleport(float x, Tick tick) {
    place.x = x;
    // Two in a tick count as one, so they lead only one lane on.
    if (!has_authority() || teleported_in != tick)
        place.y = std::fmod(place.y + lane_width, lanes * lane_width);
    teleported_in = tick;
    world().mark_teleport(handle());
}

void Body::roll(Step step) {
    speed -= std::clamp(speed, -friction * step.seconds, friction * step.seconds);
    place.x += speed * step.seconds;
    if (std::abs(place.x) > track_end) teleport(-place.x / 2, step.tick);
}

void Runner::steer(const Pad& pad, Step step) {
    world().context<Observer>().took_input(handle(), pad, step);
    const auto direction = static_cast<float>(pad.throttle);
    if (speed * direction < top_speed) speed += direction * thrust * step.seconds;
    if (!pad.fire || (has_authority() && jams(pad.serial))) return;
    Shot shot;
    shot.serial = pad.serial;
    shot.place = place;
    shot.fuse = std::array{0, 2, 25}[pad.serial % 3];
    const Handle fired = world().spawn(shot, {.predicted = true});
    if (has_authority() && is_intercepted(pad.serial)) world().destroy(fired);
}

void Ball::take_kicks(Step /*step*/) {
    world().each<Runner>([this](const Runner& runner) {
        // A client's runner in a far tier keeps the last speed that it heard of.
        if (world().tier(runner.handle()) != Tier::foreground || runner.speed == 0) return;
        if (runner.place.y == place.y && std::abs(runner.place.x - place.x) < 1)
            speed = std::copysign(kick_speed, runner.speed);
    });
}

void Shot::appear() const {
    world().context<Observer>().shot_appeared(handle(), serial);
}

void Shot::fly(Step step) {
    if (fuse == 0) return world().destroy(handle());
    --fuse;
    place.x += shot_speed * step.seconds;
}

}  // namespace throng::bench::race
