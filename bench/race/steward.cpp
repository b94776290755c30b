#include "bench/race/steward.hpp"

#include "bench/soak/handover.hpp"

namespace throng::bench::race {

Steward::Steward(Ledger& ledger, World& world, Dice& dice)
    : ledger_(ledger), world_(world), dice_(dice), ball_(world.spawn<Ball>().get()) {
    for (Runner*& runner : runners_) runner = spawn_runner();
}

Runner* Steward::spawn_runner() {
    Runner* const runner = world_.spawn<Runner>().get();
    runner->place.x = dice_.between(-track_end, track_end);
    ledger_.careers[runner->handle()] = {};
    return runner;
}

void Steward::welcome(Seat seat, PlayerId player) {
    players_.at(seat) = player;
    give(runners_.at(seat)->handle(), seat, false);
}

Body& Steward::any_body() {
    return dice_.one_in(4) ? static_cast<Body&>(*ball_) : *any_runner();
}

void Steward::act(Tick tick) {
    if (!dice_.one_in(ledger_.ticks_a_second() / 2)) return;
    const Seat seat = dice_.below(seats);
    const std::size_t choice = dice_.below(16);
    if (choice < 6) return knock_back();
    if (choice < 10) {
        ledger_.count("race.teleports");
        Body& body = any_body();
        return body.teleport(dice_.between(-track_end, track_end), tick);
    }
    if (choice < 13) return give(any_runner()->handle(), seat, choice != 10);
    if (choice < 15) return swap_seats(seat, (seat + 1) % seats);
    take_away(any_runner());
}

void Steward::knock_back() {
    ledger_.count("race.knock_backs");
    Body& body = any_body();
    body.speed = dice_.between(-25, 25);
    if (Runner* const runner = world_.get<Runner>(body.handle()).get()) runner->bruise = std::abs(body.speed);
}

void Steward::give(Handle runner, Seat seat, bool keep_others) {
    const PlayerId player = players_[seat];
    if (!player) return;
    for (auto& [handle, career] : ledger_.careers) {
        const bool is_own = career.is_possessed_by(seat);
        if (handle == runner ? !is_own : is_own && !keep_others) end_stint(career);
    }
    Career& career = ledger_.careers.at(runner);
    if (!career.is_possessed()) career.stints.push_back({seat});
    keep_others ? world_.possess_also(runner, player) : world_.possess(runner, player);
    if (world_.all_possessed_by(player).size() > 1) ledger_.count("race.several_possessed");
}

void Steward::swap_seats(Seat first, Seat second) {
    const Handle firsts = world_.possessed_by(players_[first]);
    const Handle seconds = world_.possessed_by(players_[second]);
    if (!firsts || !seconds) return;
    ledger_.count("race.swaps");
    give(seconds, first, false);
    give(firsts, second, false);
}

void Steward::take_away(Runner*& runner) {
    const Handle handle = runner->handle();
    ledger_.count("race.taken_away");
    Career& career = ledger_.careers.at(handle);
    end_stint(career);
    // That also cuts short the handovers that are under way.
    for (Stint& stint : career.stints) {
        stint.handed_over &= stint.until <= world_.tick();
        stint.until = std::min(stint.until, world_.tick());
    }
    const std::size_t choice = dice_.below(3);
    if (choice == 0) return world_.unpossess(handle);
    if (choice == 1) return world_.set_owner(handle, {});
    world_.destroy(handle);
    runner = spawn_runner();
}

void Steward::end_stint(Career& career) {
    if (!career.is_possessed()) return;
    Stint& stint = career.stints.back();
    stint.ended_at = world_.tick();
    stint.until = stint.ended_at + soak::longest_handover(ledger_.options.tick_rate);
    stint.handed_over = stint.last_input == stint.ended_at;
}

}  // namespace throng::bench::race
