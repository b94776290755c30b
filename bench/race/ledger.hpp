#pragma once

#include <throng/session/server.hpp>

#include "bench/soak/dice.hpp"
#include "bench/soak/outcome.hpp"

namespace throng::bench::race {

using soak::Dice;

/// A client's number.
using Seat = std::size_t;
inline constexpr std::size_t seats = 3;

/// How bad a client's path and its machine get. The better they are, the more is demanded.
enum class Luck : std::uint8_t {
    perfect,  ///< Only delay, and a frame or more in each tick.
    mild,     ///< Also jitter, duplicates, reordering, some loss and slow frames.
    rough     ///< Anything.
};

/// One input, and what became of it.
struct Sampled {
    Seat seat = 0;
    Handle runner;
    bool fires = false;
    /// As its client's step was told.
    Tick made_for = 0;
    bool ran = false;
    bool spawned_on_server = false;
    bool refused = false;
    /// Its client has crashed since.
    bool orphaned = false;
};

/// One possession of a runner.
struct Stint {
    static constexpr Tick open = ~Tick{0};

    Seat seat = 0;
    /// The tick in which the server was told to end it, and the last in which its inputs may run.
    Tick ended_at = open;
    Tick until = open;
    /// It ended at a common tick while its inputs were coming in, so none that is in time may be lost.
    bool handed_over = false;
    /// The last tick in which one of its inputs ran.
    Tick last_input = 0;
};

struct Career {
    /// Oldest first. Only the last can be open.
    std::vector<Stint> stints;
    Tick last_step = 0;

    bool is_possessed() const { return !stints.empty() && stints.back().ended_at == Stint::open; }
    bool is_possessed_by(Seat seat) const { return is_possessed() && stints.back().seat == seat; }
};

/// The race's model: who was given which runner, and every input that was made.
struct Ledger {
    ServerOptions options;
    std::array<Luck, seats> luck{};
    /// The server's last.
    Tick tick = 0;
    std::map<Handle, Career> careers;
    /// By serial.
    std::vector<Sampled> inputs{Sampled{}};
    soak::Outcome outcome;

    Tick ticks_a_second() const { return static_cast<Tick>(options.tick_rate); }
    void count(std::string_view what, std::int64_t times = 1) { outcome.tally[what] += times; }
    void fail(std::string particulars);
    void fail_input(std::uint32_t serial, std::string_view fault);
};

/// For messages.
std::string name_of(Handle actor);

}  // namespace throng::bench::race
