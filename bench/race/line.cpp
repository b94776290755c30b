#include "bench/race/line.hpp"

#include "bench/soak/paths.hpp"

namespace throng::bench::race {

using namespace std::chrono_literals;

Line::Line(Ledger& ledger, SimulatedNetwork& network, Dice& dice, Luck luck, Time now)
    : ledger_(ledger),
      network_(network),
      dice_(dice),
      luck_(luck),
      usual_(draw_path()),
      end_(network.connect(usual_)),
      frame_(draw_frame()),
      clock_start_(dice.any_of({0h, 1h, 5000h})),
      drift_(dice.any_of({-5, 0, 5})),
      now_(now),
      next_frame_at_(now) {
    if (drift_ != 0) ledger_.count("race.drifting_clocks");
}

NetworkConditions Line::draw_path() {
    NetworkConditions path = soak::any_bad_path(dice_);
    if (luck_ == Luck::perfect) return {.delay = path.delay};
    if (luck_ == Luck::mild) {
        path.loss = std::min(path.loss, 0.1);
        path.burst_length = 1;
    }
    return path;
}

Duration Line::draw_frame() {
    const Duration frame = Duration{1s} / dice_.any_of({11, 24, 30, 30, 60, 60, 144});
    return luck_ == Luck::perfect ? std::min(frame, Duration{1s} / ledger_.ticks_a_second()) : frame;
}

Time Line::begin_frame(bool wild) {
    now_ = next_frame_at_;
    next_frame_at_ += luck_ == Luck::perfect ? frame_ : frame_ * dice_.integer(70, 130) / 100;
    if (fault_ends_at_ && now_ >= *fault_ends_at_) {
        fault_ends_at_.reset();
        network_.set_conditions(end_, usual_);
    } else if (wild && luck_ == Luck::rough && !fault_ends_at_ && dice_.one_in(2s / frame_)) {
        start_fault();
    }
    return clock_start_ + now_.time_since_epoch() + now_.time_since_epoch() * drift_ / 1000;
}

void Line::start_fault() {
    const Duration length = 1ms * (dice_.one_in(5) ? dice_.integer(1500, 4000) : dice_.integer(100, 1000));
    const std::size_t choice = dice_.below(8);
    if (choice == 0) {
        next_frame_at_ += length;
        return ledger_.count("race.client_stalls");
    }
    NetworkConditions up = usual_;
    NetworkConditions down = usual_;
    if (choice == 1 || choice == 2) up = soak::cut_off;
    if (choice == 2 || choice == 3) down = soak::cut_off;
    if (choice <= 3) ledger_.count("race.partitions");
    if (choice == 4) down.delay = up.delay = 400ms;
    if (choice == 5) down.bits_per_second = up.bits_per_second = 16'000;
    if (choice >= 6) up = down = usual_ = draw_path();
    network_.set_conditions(end_, up, down);
    fault_ends_at_ = now_ + length;
}

void Line::cut() {
    network_.set_conditions(end_, soak::cut_off);
}

void Line::heal() {
    fault_ends_at_.reset();
    // The better paths stay as they are, since presses that are on their way must still run.
    if (luck_ == Luck::rough) usual_ = soak::clean_path;
    usual_.loss = 0;
    network_.set_conditions(end_, usual_);
}

}  // namespace throng::bench::race
