#pragma once

#include "bench/race/actors.hpp"
#include "bench/race/ledger.hpp"

namespace throng::bench::race {

/// Draws what the server does to the runners and the ball, and notes in the ledger who steers what.
class Steward {
public:
    Steward(Ledger& ledger, World& world, Dice& dice);

    void welcome(Seat seat, PlayerId player);
    /// Twice for each tick: before it, and inside it.
    void act(Tick tick);

private:
    Runner* spawn_runner();
    Runner*& any_runner() { return runners_[dice_.below(runners_.size())]; }
    Body& any_body();
    void knock_back();
    void give(Handle runner, Seat seat, bool keep_others);
    void swap_seats(Seat first, Seat second);
    void take_away(Runner*& runner);
    void end_stint(Career& career);

    Ledger& ledger_;
    World& world_;
    Dice& dice_;
    std::array<PlayerId, seats> players_;
    std::array<Runner*, 5> runners_;
    Ball* ball_;
};

}  // namespace throng::bench::race
