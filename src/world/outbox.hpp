#pragma once

#include <throng/world/call.hpp>

#include "base/byte_arena.hpp"
#include "world/actor_store.hpp"
#include "world/call_coding.hpp"

namespace throng::detail {

struct WorldState;

/// Whom a call from the server is for, beyond what its reach says.
struct Addressing {
    struct Sphere {
        Point centre;
        float radius;
    };

    /// Sorted, without repeats.
    std::optional<std::span<const PlayerId>> players;
    std::optional<Sphere> sphere;

    /// The players point into `storage`.
    static Addressing of(const To& address, WorldState& world, std::vector<PlayerId>& storage);
};

/// Calls that were made and not yet handed to a connection, already in their wire form.
class Outbox {
public:
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    struct Call {
        enum class Kind : std::uint8_t { call, answer, refusal, tear_off };

        Kind kind = Kind::call;
        bool reliable = true;
        bool is_multicast = false;
        Tier reach = Tier::background;
        CallStatus status = CallStatus::accepted;
        CallHead head;
        /// Not 0 for a client's call that wants an answer, and for that answer.
        std::uint32_t question = 0;
        /// The call, or the result.
        ByteArena::Run bytes;
        std::optional<Run> players;
        std::optional<Addressing::Sphere> sphere;
        /// The actors that must reach a client before this does.
        Run mentions;
    };

    /// `accepted`, `too_large` or `queue_full`.
    CallStatus push(CallHead head, const CallInfo& call, Arguments arguments, const Addressing& to,
                    std::uint32_t question = 0);
    /// Says what became of a player's reliable call: as an answer, or without a question as a refusal.
    void push_verdict(PlayerId caller, CallHead head, std::uint32_t question, CallStatus status,
                      std::span<const Lane> lanes, Row result);
    void push_tear_off(Handle actor);
    /// Notes that what was pushed last names this actor.
    void mention(FoundActor actor);

    std::span<const Call> calls() const { return std::span{calls_}.subspan(taken_); }
    Bytes bytes(const Call& call) const { return bytes_[call.bytes]; }
    std::span<const Handle> mentions(const Call& call) const {
        return std::span{mentions_}.subspan(call.mentions.first, call.mentions.count);
    }
    std::span<const PlayerId> players(Run run) const {
        return std::span{players_}.subspan(run.first, run.count);
    }

    /// Drops the first calls. Their room is free again once all have gone.
    void pop(std::size_t count, ActorStore& actors);

private:
    Call& append(const Call& call, std::optional<std::span<const PlayerId>> players);

    std::vector<Call> calls_;
    std::size_t taken_ = 0;
    /// Verdicts do not count, or one client's refused calls could fill the queue for all.
    std::size_t call_count_ = 0;
    std::size_t call_bytes_ = 0;
    ByteArena bytes_;
    std::vector<Handle> mentions_;
    std::vector<PlayerId> players_;
};

}  // namespace throng::detail
