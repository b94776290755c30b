#pragma once

#include "timeline/input_buffer.hpp"
#include "timeline/rewind.hpp"

namespace throng::detail {

/// The server's side of the timeline: it runs inputs, notes what they spawn, and knows whose view a trace
/// takes.
class ServerTimeline final : public Timeline {
public:
    /// One who has dropped, and may resume, has no viewer.
    struct Sender {
        PlayerId player;
        const Viewer* viewer = nullptr;
        InputBuffer* inputs = nullptr;
    };

    struct Setup {
        WorldState& world;
        Snapshot& snapshot;
        const TierPlan& plan;
        Duration rewind_limit;
        /// Gives one without a viewer for a player who is not connected.
        std::function<Sender(PlayerId)> find_sender;
    };

    explicit ServerTimeline(Setup setup);

    /// Whether some type takes input or has predicted fields. Otherwise no client has a timeline to serve.
    static bool is_needed(const Catalog& catalog);

    /// Steps each actor that the player steers in this tick.
    void run_inputs(const Sender& sender);
    /// Do it when all of a tick's steps have run.
    void end_tick();

    std::optional<Hit> trace(const Ray& ray) override;
    std::optional<Hit> trace_for(const Ray& ray, PlayerId shooter, ViewTime seen) override;
    ViewTime view_time(FoundActor /*actor*/) override { return {world_.tick}; }
    Handle spawn_predicted(const TypeInfo& type, void* initial, const SpawnOptions& options) override;

private:
    /// The input whose step is running.
    struct Running {
        Sender sender;
        Handle actor;
        Tick made_for;
        Rewind::Claim claim;
    };

    void run_input(const Sender& sender, Handle actor);
    bool run_turn(const Sender& sender, Handle actor, const InputQueue::Turn& turn);
    std::optional<Hit> trace_as_seen(const Ray& ray, const Sender& sender, const Rewind::Claim& claim);

    WorldState& world_;
    Snapshot& snapshot_;
    std::function<Sender(PlayerId)> find_sender_;
    Rewind rewind_;
    std::optional<Running> running_;
    std::vector<Handle> steered_;
};

}  // namespace throng::detail
