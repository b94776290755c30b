#pragma once

#include "replication/replica_table.hpp"
#include "timeline/sections.hpp"

namespace throng::detail {

/// The actors that a client has spawned ahead of the server, until no replay can spawn them again.
class Guesses {
public:
    struct Guess {
        /// The actor whose input made it, and that input.
        Handle source;
        Tick input = 0;
        /// Its own handle, and later the server's.
        Handle actor;
        bool judged = false;
        /// The current pass over its tick has spawned it.
        bool claimed = true;
        /// When the client predicted its end; 0 if it has not.
        Tick ended_at = 0;
    };

    using OnRefused = std::function<void(Handle, InputId)>;

    Guesses(WorldState& world, ReplicaTable& table) : world_(world), table_(table) {}

    /// Makes the actor, without running its hooks or keeping a guess.
    FoundActor make_actor(const TypeInfo& type, void* initial, const SpawnOptions& options);
    void add(Handle source, Tick input, Handle actor) { guesses_.push_back({source, input, actor}); }

    /// Lets a replay of the ticks after `base` claim their guesses again.
    void begin_replay(Tick base);
    /// The guess that a replayed spawn stands for, or null.
    const Guess* claim(Handle source, const TypeInfo& type, Tick input);
    /// Whether the server has had its say on all that an input spawned.
    bool is_settled(Tick input) const { return input <= settled_; }
    bool are_all_judged() const { return std::ranges::all_of(guesses_, &Guess::judged); }
    void note_end(Handle actor, Tick tick);

    void hear(const SpawnConfirmed& spawn);
    void hear(const Receipt& receipt);
    /// Removes those that the server has passed over, and forgets those from before a tick.
    void settle(Tick oldest, const OnRefused& on_refused);
    void clear() { guesses_.clear(); }

private:
    Guess* find_unjudged(const SpawnConfirmed& spawn, Tick input, Tick shift);

    WorldState& world_;
    ReplicaTable& table_;
    /// In the order that they were made.
    std::vector<Guess> guesses_;
    std::uint16_t confirmations_ = 0;
    Tick settled_ = 0;
    /// The newest, which counts once its confirmations have been read.
    Receipt receipt_;
};

}  // namespace throng::detail
