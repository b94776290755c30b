#pragma once

#include "bench/race/actors.hpp"
#include "bench/race/ledger.hpp"

namespace throng::bench::race {

/// Checks the inputs that the server runs.
class Marshal final : public Observer {
public:
    explicit Marshal(Ledger& ledger) : ledger_(ledger) {}

    void took_input(Handle runner, const Pad& pad, Step step) override;
    void shot_appeared(Handle shot, std::uint32_t serial) override;

    /// After the steps of each tick.
    void check_steps(Tick tick);
    /// When no input is on its way any more.
    void check_presses();

private:
    void check_stand_in(const Career& career, const Pad& pad, Step step);
    void check_input(Handle runner, const Pad& pad, Step step);
    bool may_be_lost(const Sampled& press) const;

    Ledger& ledger_;
};

}  // namespace throng::bench::race
