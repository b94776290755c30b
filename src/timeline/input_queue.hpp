#pragma once

#include <throng/timeline/input_stats.hpp>

#include "timeline/inputs.hpp"

namespace throng::detail {

/// One player's inputs for one actor on the server, between their arrival and their tick. It gives exactly
/// one for each tick, so that no way of sending gains a step.
class InputQueue {
public:
    struct Turn {
        Row input;
        Tick made_for;
        bool stands_in;
        /// Ticks from its arrival to its turn.
        Tick waited = 0;
    };

    InputQueue(Handle actor, const TypeInfo& type, Duration tick_length);

    Handle actor() const { return actor_; }
    Tick newest() const { return newest_; }
    bool has_begun(Tick tick) const { return first_ != 0 && first_ <= tick; }

    /// The input is newer than all before it. `next` is the tick that the server runs next.
    void store(Tick tick, Row input, Tick next, InputStats& stats);
    /// Passes over an input that was thrown away.
    void skip(Tick tick) { newest_ = tick; }

    /// Throws away those that have not had their turn, so that others may come for the ticks after `now`.
    void forget_waiting(Tick now, InputStats& stats);

    /// The row lasts until the next call.
    Turn take(Tick tick, InputStats& stats);
    /// In place of the last turn, whose input was not valid.
    Turn take_instead(Tick tick, InputStats& stats);

    /// No input up to this one will still run.
    Tick settled(Tick now) const;
    /// How many have not had their turn.
    std::size_t waiting(Tick now) const;

private:
    Turn take_overdue();
    Turn stand_in(Tick tick, InputStats& stats);
    bool is_press(Tick tick) const;
    void postpone(Tick tick, Row input);
    void note(Row input);

    Handle actor_;
    const TypeInfo* type_;
    Duration tick_length_;
    Tick first_ = 0;
    Tick newest_ = 0;
    InputRing ring_;
    std::array<std::uint8_t, max_inputs> waits_{};
    /// The presses that missed their tick: for each, that tick and then its input.
    std::vector<std::uint32_t> overdue_;
    /// What stand-ins are made of, and how many there have been since it came.
    std::vector<std::uint32_t> last_;
    Tick missing_ = 0;
    /// The first and the last tick of the latest run of inputs that were not valid.
    Tick invalid_since_ = 0;
    Tick invalid_at_ = 0;
    /// The last turn's input, and the one before it.
    std::vector<std::uint32_t> running_;
    std::vector<std::uint32_t> ran_;
};

}  // namespace throng::detail
