#pragma once

#include "bench/soak/referee.hpp"
#include "bench/soak/seats.hpp"

namespace throng::bench::soak {

/// One run of a seed: faults, then healing, then the checks that need a settled world.
class Game {
public:
    /// `twinned` is as in `Model`.
    Game(std::uint64_t seed, std::vector<bool> twinned);
    ~Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void play();

    const Model& model() const { return model_; }
    const Wiretap& wiretap() const { return wiretap_; }

private:
    Schema bind_types();
    void run_tick();
    void run_frame();
    void update_server();
    bool is_at_rest();
    void settle();
    void probe_reach();
    void check_silence();
    bool has_failed() const { return model_.outcome.violation.has_value(); }

    Dice dice_;
    Plan plan_;
    Model model_;
    Schema schema_;
    SimulatedNetwork network_;
    Wiretap wiretap_;
    std::optional<Server> server_;
    Stage stage_;
    Referee referee_;
    Director director_;
    std::optional<Seats> seats_;
    Time now_{};
    int stall_ticks_ = 0;
    bool wild_ = true;
};

}  // namespace throng::bench::soak
