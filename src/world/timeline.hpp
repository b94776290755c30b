#pragma once

#include "world/actor_store.hpp"

namespace throng::detail {

/// What `World` asks of the timeline, which is on a higher floor. Each side has its own.
class Timeline {
public:
    virtual ~Timeline() = default;

    virtual std::optional<Hit> trace(const Ray& ray) = 0;
    /// The actor may be none.
    virtual ViewTime view_time(FoundActor actor) = 0;
    /// Moves from `initial`.
    virtual Handle spawn_predicted(const TypeInfo& type, void* initial, const SpawnOptions& options) = 0;

    /// On the server.
    virtual std::optional<Hit> trace_for(const Ray& /*ray*/, PlayerId /*shooter*/, ViewTime /*seen*/) {
        return {};
    }

    /// On a client: deals with the destruction of a predicted actor. False if no predicted step is running.
    virtual bool end_predicted(FoundActor /*actor*/) { return false; }
    /// On a client, for a predicted actor: its location in the newest sample, if there is one.
    virtual std::optional<Point> heard_location(FoundActor /*actor*/) { return {}; }
    /// On a client: the numbers of an interpolated field, until the next call. Null if it is shown as it is.
    virtual const double* shown_parts(FoundActor /*actor*/, std::uint32_t /*field*/) { return nullptr; }
};

}  // namespace throng::detail
