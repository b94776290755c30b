#pragma once

#include <optional>
#include <throng/world/schema.hpp>
#include <throng/world/world.hpp>
#include <vector>

#include "bench/match/fidelity.hpp"

namespace throng::bench {

/// An actor as a client holds it.
struct Held {
    Handle handle;
    Body body;
    Tier tier = Tier::foreground;
    Tick updated_at = 0;
};

/// An actor type, behind plain functions so that the code that measures needs no templates.
struct WalkerType {
    Schema schema;
    /// For each tier that the type may be in, from the foreground outwards.
    std::vector<Fidelity> fidelities;
    Handle (*spawn)(World& world, const Body& body);
    Body& (*body_of)(World& world, Handle actor);
    /// Replaces the contents of `held`.
    void (*list)(World& world, std::vector<Held>& held);
    std::optional<Held> (*find)(World& world, Handle actor);
    std::size_t (*count)(World& world);
};

/// Names no tier, so every client gets every actor. The precision is one setting for the whole process:
/// a later call of this function or the next changes it for all worlds.
WalkerType plain_walker(double precision);

/// The same fields, but ranked by distance, for a server that has only a foreground.
WalkerType ranked_walker(double precision);

/// Coarser in each farther tier.
WalkerType crowd_walker();

}  // namespace throng::bench
