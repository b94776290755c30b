#pragma once

#include <throng/world/world.hpp>

#include "bench/soak/calls.hpp"
#include "bench/soak/values.hpp"

namespace throng::bench::soak {

/// The context of a world: every callback of every type ends here.
class Side {
public:
    Side() = default;
    Side(const Side&) = delete;
    Side& operator=(const Side&) = delete;
    virtual ~Side() = default;

    virtual void spawned(Handle actor) = 0;
    virtual void destroyed(Handle actor) = 0;
    virtual void owner_changed(Handle actor) = 0;
    virtual void role_changed(Handle actor) = 0;
    virtual void called(Handle actor, Rpc rpc, Caller caller, const Note& note) = 0;
    virtual void took_input(Handle actor, std::uint32_t input, Step step) = 0;

    // On a client.

    virtual void tier_changed(Handle /*actor*/) {}
    virtual void stepped(Handle /*actor*/, bool /*simulated*/) {}
    virtual void notified(Handle /*actor*/, std::size_t /*field*/) {}
    /// 0 stands for no item.
    virtual void item_changed(Handle /*actor*/, std::size_t /*field*/, Word /*before*/, Word /*after*/) {}
    virtual void fired(Handle /*actor*/, std::uint32_t /*payload*/) {}
    virtual void missed(Handle /*actor*/, unsigned /*firings*/) {}

    // On the server.

    virtual bool vet_write(Handle /*actor*/, std::size_t /*field*/, Word& /*proposed*/) { return false; }
};

inline Side& side_of(const Actor& actor) {
    return actor.world().context<Side>();
}

}  // namespace throng::bench::soak
