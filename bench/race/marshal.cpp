#include "bench/race/marshal.hpp"

#include <algorithm>
#include <utility>

#include "bench/soak/handover.hpp"

namespace throng::bench::race {

void Marshal::took_input(Handle runner, const Pad& pad, Step step) {
    ledger_.tick = step.tick;
    Career& career = ledger_.careers.at(runner);
    if (std::exchange(career.last_step, step.tick) == step.tick)
        return ledger_.fail(name_of(runner) + " took two inputs in one tick");
    if (pad.serial >= ledger_.inputs.size() ||
        (pad.serial != 0 && ledger_.inputs[pad.serial].runner != runner))
        return ledger_.fail(name_of(runner) + " took an input that nobody made for it");
    step.pass == Step::Pass::stand_in ? check_stand_in(career, pad, step) : check_input(runner, pad, step);
}

void Marshal::check_stand_in(const Career& career, const Pad& pad, Step step) {
    ledger_.count("race.stand_ins");
    if (pad.fire) ledger_.fail_input(pad.serial, "was repeated by a stand-in");
    if (std::ranges::none_of(career.stints, [&](const Stint& stint) { return step.tick <= stint.until; }))
        ledger_.fail("a stand-in ran on a runner that nobody steers");
}

void Marshal::check_input(Handle runner, const Pad& pad, Step step) {
    Sampled& input = ledger_.inputs[pad.serial];
    const auto fail = [&](std::string_view fault) { ledger_.fail_input(pad.serial, fault); };
    if (std::exchange(input.ran, true)) return fail("ran twice");
    if (pad.fire != input.fires || step.input != InputId{input.made_for}) return fail("ran as another");
    if (step.tick < input.made_for || (step.tick > input.made_for && !input.fires))
        return fail("ran in another tick");
    if (input.refused) return fail("ran after its client was told of a refusal");
    std::vector<Stint>& stints = ledger_.careers.at(runner).stints;
    const auto stint = std::ranges::find_if(
        stints, [&](const Stint& each) { return each.seat == input.seat && step.tick <= each.until; });
    if (stint == stints.end()) return fail("ran while that client did not steer it");
    stint->last_input = step.tick;
    // Control passes at one tick, so those before have had their last turn.
    for (Stint& earlier : std::span{stints.begin(), stint})
        earlier.until = std::min(earlier.until, step.tick);
    ledger_.count(stint->ended_at == Stint::open ? "race.inputs" : "race.inputs_during_handovers");
    if (step.tick > input.made_for) ledger_.count("race.late_presses");
}

void Marshal::shot_appeared(Handle /*shot*/, std::uint32_t serial) {
    ledger_.inputs.at(serial).spawned_on_server = true;
}

void Marshal::check_steps(Tick tick) {
    ledger_.tick = tick;
    for (const auto& [runner, career] : ledger_.careers) {
        if (career.is_possessed() && career.stints.back().last_input != 0 && career.last_step != tick)
            ledger_.fail(name_of(runner) + " is steered, and went a tick without an input step");
    }
}

/// Near the end of a possession, a press may come too late, or be made by a client that has yet to hear.
bool Marshal::may_be_lost(const Sampled& press) const {
    const Luck luck = ledger_.luck[press.seat];
    const auto ends_near = [&](const Stint& stint) {
        if (stint.seat != press.seat || stint.ended_at == Stint::open) return false;
        if (stint.handed_over && luck == Luck::perfect) return false;
        return press.made_for + ledger_.ticks_a_second() >= stint.ended_at &&
               press.made_for <= stint.ended_at + soak::longest_handover(ledger_.options.tick_rate);
    };
    return luck == Luck::rough || std::ranges::any_of(ledger_.careers.at(press.runner).stints, ends_near);
}

void Marshal::check_presses() {
    for (std::uint32_t serial = 1; serial < ledger_.inputs.size(); ++serial) {
        const Sampled& input = ledger_.inputs[serial];
        if (!input.fires) continue;
        const bool must_run = !may_be_lost(input);
        if (must_run && !input.ran) ledger_.fail_input(serial, "never ran");
        if (!input.spawned_on_server && !input.refused && !input.orphaned)
            ledger_.fail_input(serial, "fired nothing on the server, and its client was not told");
        ledger_.count(must_run    ? "race.presses_demanded"
                      : input.ran ? "race.presses_at_risk"
                                  : "race.presses_lost");
    }
}

}  // namespace throng::bench::race
