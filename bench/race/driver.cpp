#include "bench/race/driver.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <throng/world/shown.hpp>
#include <utility>

namespace throng::bench::race {

Driver::Driver(Ledger& ledger, const Schema& schema, SimulatedNetwork& network, Dice& dice,
               const Entry& entry)
    : ledger_(ledger),
      dice_(dice),
      seat_(entry.seat),
      line_(ledger, network, dice, ledger.luck.at(seat_), entry.now),
      client_(schema, line_,
              {.ticket = std::to_string(seat_),
               .timeout = ledger.options.timeout,
               .resume = entry.resume,
               .smoothing = std::chrono::milliseconds{dice.any_of({0, 250, 250})}}) {
    client_.world().set_context<Observer>(*this);
    client_.on_input([this](Handle runner) { return sample(runner); });
    client_.on_spawn_refused([this](Handle shot, InputId input) { hear_of_refusal(shot, input); });
    client_.on_correction([this](const Correction& correction) {
        ledger_.count("race.corrections");
        if (!std::isfinite(correction.distance)) fail("was corrected by a distance that is not finite");
    });
}

void Driver::run_frame() {
    client_.update(line_.begin_frame(wild_));
    if (client_.ending()) return fail("lost its connection: " + client_.ending()->message());
    check_frame();
}

void Driver::rest() {
    wild_ = false;
    throttle_ = 0;
    line_.heal();
}

void Driver::crash() {
    line_.cut();
    for (Sampled& input : ledger_.inputs) input.orphaned |= input.seat == seat_;
}

Pad Driver::sample(Handle runner) {
    if (awaited_ != 0) ledger_.fail_input(awaited_, "was not run by its client");
    if (wild_ && dice_.one_in(ledger_.ticks_a_second() / 2)) throttle_ = dice_.integer(-1, 1);
    const bool fires = wild_ && dice_.one_in(ledger_.ticks_a_second() / 2);
    awaited_ = static_cast<std::uint32_t>(ledger_.inputs.size());
    ledger_.inputs.push_back({seat_, runner, fires});
    return {awaited_, throttle_, fires};
}

void Driver::took_input(Handle runner, const Pad& pad, Step step) {
    Sampled& input = ledger_.inputs.at(pad.serial);
    if (pad.serial != 0 && (input.seat != seat_ || input.runner != runner))
        return ledger_.fail_input(pad.serial, "ran on another client or runner");
    if (step.pass == Step::Pass::first) {
        if (std::exchange(awaited_, 0) != pad.serial)
            return ledger_.fail_input(pad.serial, "had its effect twice");
        input.made_for = static_cast<Tick>(step.input);
    } else if (pad.fire) {
        if (!step.replaying() || step.input != InputId{input.made_for})
            return ledger_.fail_input(pad.serial, "was repeated on its client");
        ledger_.count("race.presses_replayed");
    }
}

void Driver::shot_appeared(Handle shot, std::uint32_t serial) {
    shots_[shot] = serial;
    if (++appearances_[serial] == 1) return;
    // An end that was predicted is undone when the server's word of it is very late.
    if (ledger_.luck[seat_] == Luck::rough && ledger_.inputs.at(serial).seat == seat_)
        return ledger_.count("race.shots_come_back");
    ledger_.fail_input(serial, fmt::format("fired a shot that appeared twice on client {}", seat_));
}

void Driver::hear_of_refusal(Handle shot, InputId input) {
    const auto found = shots_.find(shot);
    if (found == shots_.end()) return fail("was refused a shot that it never had");
    const std::uint32_t serial = found->second;
    Sampled& press = ledger_.inputs.at(serial);
    if (press.spawned_on_server) return ledger_.fail_input(serial, "was refused, though the server fired it");
    if (std::exchange(press.refused, true) || input != InputId{press.made_for})
        return ledger_.fail_input(serial, "was refused twice, or as another");
    ledger_.count(client_.world().contains(shot) ? "race.shots_refused"
                                                 : "race.shots_refused_after_their_end");
}

void Driver::check_frame() {
    World& world = client_.world();
    const double view = world.view_time().ticks();
    if (!(view >= view_ticks_)) fail(fmt::format("shows tick {} after tick {}", view, view_ticks_));
    view_ticks_ = view;
    world.each<Body>([this](const Body& body) { check_body(body); });
    check_shots();
}

void Driver::check_body(const Body& body) {
    const Place place = shown<&Body::place>(body);
    if (!std::isfinite(place.x) || (place.y != 0 && place.y != lane_width))
        fail(
            fmt::format("shows {} at {}, {}, which is in no lane", name_of(body.handle()), place.x, place.y));
}

void Driver::check_shots() {
    in_flight_.clear();
    client_.world().each<Shot>([this](const Shot& shot) {
        const Place place = shown<&Shot::place>(shot);
        if (!std::isfinite(place.x + place.y)) fail("shows a shot at a place that is not finite");
        if (std::ranges::count(in_flight_, shot.serial) != 0)
            ledger_.fail_input(shot.serial, fmt::format("has two shots at once on client {}", seat_));
        in_flight_.push_back(shot.serial);
    });
}

void Driver::fail(std::string_view fault) {
    ledger_.fail(fmt::format("client {} {}", seat_, fault));
}

}  // namespace throng::bench::race
