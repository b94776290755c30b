#pragma once

// The timeline's sections of a packet, each with its writer and its reader. docs/protocol.md gives the bits.

#include "timeline/inputs.hpp"
#include "world/call_coding.hpp"

namespace throng::detail {

/// The head of a section of inputs. They follow from the oldest on, each as its changes to the one before.
struct InputRun {
    Handle actor;
    Tick newest = 0;
    std::uint32_t count = 0;
};

void write_input_run(BitWriter& out, const InputRun& run);
/// Nothing if it is malformed, or if the actor's type takes no input.
std::optional<InputRun> read_input_run(BitReader& in, const Catalog& catalog);

/// The first of a run is written against a neutral one.
void write_input(BitWriter& out, const TypeInfo& type, Row input, Row previous);
/// `input` holds the previous one. A lane may come out above its greatest value.
void read_input(BitReader& in, const TypeInfo& type, std::span<std::uint32_t> input);

/// From a client: the tick that it has reached, and actors that it predicts a change of and has no news of.
struct Probe {
    static constexpr std::uint32_t max_doubts = 4;

    Tick tick = 0;
    std::uint32_t doubt_count = 0;
    std::array<Handle, max_doubts> doubts{};
};

void write_probe(BitWriter& out, const Probe& probe);
std::optional<Probe> read_probe(BitReader& in, const Catalog& catalog);

/// From the server, in each tick while a client predicts.
struct Receipt {
    /// Of the newest inputs of packets, the one with the least time to spare, and how many ticks that was.
    struct Arrival {
        Tick tick;
        std::int32_t slack;
    };

    std::optional<Arrival> arrival;
    /// No input up to this one will still run. What they spawned is in so many confirmations, modulo 2^16.
    Tick settled = 0;
    std::uint16_t confirmations = 0;
};

/// `now` is the tick of the payload.
void write_receipt(BitWriter& out, const Receipt& receipt, Tick now);
std::optional<Receipt> read_receipt(BitReader& in, Tick now);

}  // namespace throng::detail
