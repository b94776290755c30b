#pragma once

#include "replication/messages.hpp"
#include "replication/payload.hpp"
#include "timeline/input_queue.hpp"
#include "timeline/sections.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// All that the server keeps of one client's timeline: its inputs, and what it is owed in answer.
class InputBuffer {
public:
    /// False if the section is malformed, or none of a client's timeline. It changes nothing but this buffer.
    bool receive(const Section& section, const WorldState& world, PlayerId player);

    /// Takes over from the player's last connection, so that its stand-ins go on.
    void take_queues(InputBuffer& former) { queues_ = std::move(former.queues_); }
    /// A new client makes its own inputs for the ticks to come, and would take the old one's spawns for its
    /// own.
    void forget_waiting(Tick now) {
        for (InputQueue& queue : queues_) queue.forget_waiting(now, stats);
    }
    /// Makes one if there is none.
    InputQueue& queue_for(Handle actor, const WorldState& world);
    /// Forgets the queues of actors that the player no longer steers.
    void drop_queues_outside(std::span<const Control> controls, Tick now);

    /// The newest tick that the client has sent word of, unless it has been silent for a second.
    std::optional<Tick> reached(const WorldState& world) const;
    /// Nothing for a client that does not predict.
    std::optional<Receipt> take_receipt(const WorldState& world);

    InputStats stats;
    /// These wait for the next send.
    std::vector<SpawnConfirmed> spawns;
    Probe probe;
    std::uint16_t confirmations = 0;

private:
    bool receive_inputs(BitReader& in, const WorldState& world, PlayerId player);
    void admit(const InputRun& run, Tick tick, const WorldState& world, PlayerId player);
    void note_arrival(Tick newest, const WorldState& world);

    std::vector<InputQueue> queues_;
    Tick reached_ = 0;
    /// The server's last tick when the client was last heard.
    std::optional<Tick> heard_at_;
    std::optional<Receipt::Arrival> arrival_;
    /// The newest input that was for an actor which the player does not steer, so that repeats count once.
    Tick newest_stray_ = 0;
    std::vector<std::uint32_t> read_;
    std::vector<std::uint32_t> checked_;
};

inline InputStats& operator+=(InputStats& sum, const InputStats& more) {
    for (const auto count : {&InputStats::arrived, &InputStats::lost, &InputStats::late, &InputStats::dropped,
                             &InputStats::clamped, &InputStats::stand_ins, &InputStats::views_clamped})
        sum.*count += more.*count;
    return sum;
}

}  // namespace throng::detail
