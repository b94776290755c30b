#pragma once

#include "replication/messages.hpp"
#include "replication/payload.hpp"
#include "world/actor_store.hpp"

namespace throng::detail {

/// Some actor's values at one tick, at one level of detail.
struct Sample {
    const Layout& layout;
    Row row;
    Tick tick;
};

/// What a client's timeline, on the floor above, hears of the server.
class Follower {
public:
    virtual ~Follower() = default;

    /// After the members were written, and only for a type with an interpolated field.
    virtual void follow(FoundActor actor, const Sample& sample) = 0;

    /// A section that is neither a block nor a call. False if it is malformed.
    virtual bool take(const Section& section, Tick tick) = 0;
    virtual void take(const Welcome& welcome) = 0;
    virtual void take(const Possession& possession) = 0;
    virtual void take(const SpawnConfirmed& spawn) = 0;
    /// All actors have been destroyed.
    virtual void start_afresh() = 0;
};

}  // namespace throng::detail
