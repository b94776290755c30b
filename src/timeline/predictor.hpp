#pragma once

#include "timeline/display.hpp"
#include "timeline/guesses.hpp"
#include "timeline/input_sender.hpp"
#include "timeline/physics_log.hpp"
#include "timeline/track.hpp"

namespace throng::detail {

/// Runs a client's predicted actors ahead of the server, in the order that the server runs them. When one
/// turns out to differ, all go back to that tick together and are replayed, since they may have met.
class Predictor {
public:
    struct Setup {
        WorldState& world;
        ReplicaTable& table;
        InputSender& inputs;
        Display& display;
        Guesses& guesses;
        TimelineStats& stats;
    };
    using OnCorrection = std::function<void(const Correction&)>;

    explicit Predictor(const Setup& setup);

    /// Lets go of the actors that are no longer to be predicted. True if there are any that are.
    bool review();
    /// Says that the next tick is the one after this, whatever the last was.
    void skip_to(Tick tick);
    /// Begins to predict new actors, compares all with what has arrived, and replays if need be.
    void reconcile(const OnCorrection& on_correction);
    /// Samples the inputs for the next tick, and runs it.
    void step();
    void start_afresh();

    /// Adds the actors whose prediction departs from a sample that is no longer fresh.
    void list_doubts(Probe& probe);

    /// As in `Timeline`.
    Handle spawn(const TypeInfo& type, void* initial, const SpawnOptions& options);
    bool end(FoundActor actor);

private:
    bool is_wanted(FoundActor actor) const;
    void find_newcomers();
    void release(Track& track, FoundActor actor);
    Track* track_of(FoundActor actor);
    Tick oldest() const { return ticks_before(now_, capacity_ - 2); }

    void anchor(Track& track, FoundActor actor);
    void compare(Track& track, FoundActor actor);
    void replay(Tick base);
    void report(const OnCorrection& on_correction);

    void run_tick(Tick tick);
    void run_inputs(Step step);
    void run_steps(Step step);
    void finish_tick(Tick tick);
    void end_phantoms();
    Tick end_of_life(const TypeInfo& type, const SpawnOptions& options) const;

    Handle spawn_again(const Guesses::Guess& guess, const TypeInfo& type, void* initial,
                       const SpawnOptions& options);
    Handle spawn_phantom(const TypeInfo& type, void* initial, const SpawnOptions& options);

    /// Calls `visit(Track&, FoundActor)` for each track whose actor is here and predicted. It may add tracks.
    template <class Visit>
    void for_each_track(Visit visit) {
        for (std::size_t i = 0; i < tracks_.size(); ++i) {  // NOLINT(*-loop-convert): it may grow
            const FoundActor actor = world_.actors.find(tracks_[i]->actor);
            if (actor && actor.record().predicted) visit(*tracks_[i], actor);
        }
    }

    WorldState& world_;
    ReplicaTable& table_;
    InputSender& inputs_;
    Display& display_;
    Guesses& guesses_;
    TimelineStats& stats_;
    Tick capacity_;
    PhysicsLog physics_;
    /// In the order of their handles, as the server steps them.
    std::vector<std::unique_ptr<Track>> tracks_;
    std::vector<Handle> newcomers_;
    /// The last tick that was predicted.
    Tick now_ = 0;
    bool skipped_ = false;
    /// The earliest tick whose rows have changed, while a replay is owed.
    std::optional<Tick> base_;
    /// The tick that is being run, or 0; and the actor whose input it is.
    Tick running_ = 0;
    Handle steered_;
    /// Actors that a spawn had to return, although nothing is to appear.
    std::vector<Handle> phantoms_;
    std::size_t next_doubt_ = 0;
};

}  // namespace throng::detail
