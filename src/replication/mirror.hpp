#pragma once

#include "replication/call_gate.hpp"
#include "replication/state_reader.hpp"

namespace throng::detail {

/// A client's side of replication: it turns what the server sends into samples, actors and calls.
/// In each update, give it the payloads, then the messages, and then call `finish`.
class Mirror {
public:
    enum class Outcome : std::uint8_t { used, unusable, malformed };

    /// Blocks that are coarser than `coarsest` are skipped.
    Mirror(WorldState& world, Follower& follower, Detail coarsest)
        : world_(world),
          follower_(follower),
          coarsest_(coarsest),
          meter_(world.catalog),
          table_(world, follower),
          states_(world, table_, meter_),
          gate_(world) {}

    /// Only a payload that was `used` may be acknowledged. Its bytes must last until `finish`.
    Outcome take_payload(Bytes payload);

    /// Every message must be given, in order, also those that are the session's. False if it is malformed.
    bool take_message(const Message& message);

    /// Brings the actors up to date, runs the unreliable calls, and destroys the actors that are gone.
    void finish();
    /// Forgets the unreliable calls that came, without running them.
    void drop_calls() { calls_.clear(); }

    /// Destroys all actors, forgets all that was heard, and ignores the payloads up to a tick.
    void start_afresh(Tick last_stale);

    /// Puts what the game has written to its `owner_writes` fields in the outbox.
    void send_writes() { table_.send_writes(); }

    Meter& meter() { return meter_; }
    ReplicaTable& table() { return table_; }

private:
    Outcome take_block(Bytes bytes, const PayloadHead& payload);
    void hear(const BlockSamples& block, const Fence& fence);
    void catch_up();

    bool take(const Welcome& welcome);
    bool take(const States& states) { return states_.read(states.bytes); }
    bool take(const StatesPart& part) { return states_.read(part); }
    bool take(const ActorHidden& hidden);
    bool take(const CallAnswer& answer);
    bool take(const LevelStart& start);
    bool take(const EndOfCalls& end);
    bool take(const ActorGone& gone);
    bool take(const Possession& possession);
    bool take(const SpawnConfirmed& spawn);
    bool take(const ReliableCall& call);
    bool take(const LargeBlock& block);
    static bool take(const CallRefusal& /*refusal*/) { return true; }
    static bool take(const LevelChange& /*change*/) { return true; }
    static bool take(const Hello& /*hello*/) { return false; }
    static bool take(const Question& /*question*/) { return false; }
    static bool take(const LevelLoaded& /*loaded*/) { return false; }

    WorldState& world_;
    Follower& follower_;
    Detail coarsest_;
    Tick last_stale_ = 0;
    Samples samples_;
    Meter meter_;
    ReplicaTable table_;
    StateReader states_;
    CallGate gate_;
    std::vector<Bytes> calls_;
    std::vector<const BlockSamples*> put_off_;
    Time caught_up_at_{};
};

}  // namespace throng::detail
