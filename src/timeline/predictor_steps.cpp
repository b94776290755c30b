// One predicted tick, and the spawns and ends that its steps bring about.

#include "timeline/predictor.hpp"
#include "world/lifetime.hpp"

namespace throng::detail {

void Predictor::step() {
    run_tick(++now_);
}

void Predictor::run_tick(Tick tick) {
    running_ = tick;
    const Step step{tick, world_.step().seconds, InputId::none,
                    world_.replaying ? Step::Pass::replay : Step::Pass::first};
    run_inputs(step);
    run_steps(step);
    physics_.step(step);
    finish_tick(tick);
    running_ = 0;
}

void Predictor::run_inputs(Step step) {
    step.input = InputId{step.tick};
    for (InputLog& log : inputs_.logs()) {
        std::optional<Row> input =
            step.replaying()
                ? std::nullopt
                : inputs_.sample(log, step.tick, {display_.frame().predicted, display_.frame().view});
        const FoundActor actor = world_.actors.find(log.actor());
        if (!actor) continue;
        Step own = step;
        if (!input) {
            // Without predicted fields there is nothing to go back to, so such a step runs only once.
            const Track* const track = log.type().predicted_fields.empty() ? nullptr : track_of(actor);
            if (!track || !track->active) continue;
            input = log.recall(step.tick);
            if (!step.replaying()) own.pass = Step::Pass::stand_in;
        }
        steered_ = log.actor();
        if (input) world_.run_input(log.actor(), without_view(*input), own);
        steered_ = {};
        // Around a handover it may be steered without being predicted, and no update would undo the step.
        if (const FoundActor after = world_.actors.find(log.actor()); after && !after.record().predicted)
            table_.proxies().restore_predicted(after);
    }
}

void Predictor::run_steps(Step step) {
    const auto is_before = [](const auto& a, const auto& b) { return a->actor < b->actor; };
    if (!std::ranges::is_sorted(tracks_, is_before)) std::ranges::sort(tracks_, is_before);
    for_each_track([&](Track& track, FoundActor actor) {
        const TypeInfo& type = actor.type();
        if (!track.active || (step.replaying() && type.predicted_fields.empty())) return;
        for (const StepTable& table : type.table.steps)
            world_.run_callback([&] { table.run(world_.world, track.actor, step); });
        if (track.ends_at != 0 && step.tick >= track.ends_at && world_.world.contains(track.actor))
            end(actor);
    });
}

void Predictor::end_phantoms() {
    world_.run_callback([this] {
        for (const Handle phantom : phantoms_) {
            if (const FoundActor actor = world_.actors.find(phantom)) world_.retire(actor);
        }
    });
    phantoms_.clear();
}

void Predictor::finish_tick(Tick tick) {
    end_phantoms();
    ++world_.pass;
    for_each_track([&](Track& track, FoundActor actor) {
        if (!track.active && tick < track.first) return;
        if (!std::exchange(track.active, true) || tick <= track.pinned) {
            track.restore(world_, actor, tick);
        } else {
            track.save(world_, actor, tick);
        }
        if (tick + 2 >= now_) display_.note_prediction(actor, tick);
    });
}

Handle Predictor::spawn(const TypeInfo& type, void* initial, const SpawnOptions& options) {
    if (!steered_) return spawn_phantom(type, initial, options);
    if (world_.replaying) {
        if (const Guesses::Guess* const guess = guesses_.claim(steered_, type, running_))
            return spawn_again(*guess, type, initial, options);
        if (guesses_.is_settled(running_)) return spawn_phantom(type, initial, options);
    }
    const FoundActor actor = guesses_.make_actor(type, initial, options);
    const Handle handle = actor.handle();
    guesses_.add(steered_, running_, handle);
    Track& track = *tracks_.emplace_back(std::make_unique<Track>(actor, capacity_));
    track.first = running_;
    track.ends_at = end_of_life(type, options);
    display_.note_prediction(actor, running_ - 1);
    // It appears for the first time, even if the tick does not.
    const bool replaying = std::exchange(world_.replaying, false);
    world_.run_hook(Hook::spawned, handle);
    world_.replaying = replaying;
    return handle;
}

Handle Predictor::spawn_again(const Guesses::Guess& guess, const TypeInfo& type, void* initial,
                              const SpawnOptions& options) {
    const FoundActor actor = world_.actors.find(guess.actor);
    Track* const track = actor && actor.record().predicted ? track_of(actor) : nullptr;
    if (!track) return spawn_phantom(type, initial, options);
    // The server's word on it stands, and only what the step goes on to write to it is undone by that.
    if (track->pinned != 0) return guess.actor;
    copy_predicted(world_, initial, actor);
    actor.record().cuts = 0;
    track->first = running_;
    track->ends_at = end_of_life(type, options);
    track->active = true;
    if (running_ + 1 >= now_) display_.note_prediction(actor, running_ - 1);
    return guess.actor;
}

/// As the server's timer has it; 0 for none.
Tick Predictor::end_of_life(const TypeInfo& type, const SpawnOptions& options) const {
    const Duration span = options.life_span != Duration{} ? options.life_span : type.table.options.life_span;
    const double ticks = std::ceil(ticks_in(span - world_.tick_length / 16, world_.tick_length));
    return span > Duration{} ? view_time_at(running_ + std::max(ticks, 1.0)).tick : 0;
}

/// It has no track, runs no hook, and ends with the tick or the update.
Handle Predictor::spawn_phantom(const TypeInfo& type, void* initial, const SpawnOptions& options) {
    return phantoms_.emplace_back(guesses_.make_actor(type, initial, options).handle());
}

bool Predictor::end(FoundActor actor) {
    if (running_ == 0 && !is_local(actor.handle())) return false;
    const Track* const track = track_of(actor);
    if (!track || (running_ != 0 && running_ <= track->pinned) || !track->active) return true;
    const Handle handle = actor.handle();
    if (is_local(handle)) {
        guesses_.note_end(handle, running_ != 0 ? running_ : now_);
        destroy_actor(world_, handle);
    } else if (actor.record().updated_at == 0 || !Mark::of(table_.proxies().last_sample(actor).row).grouped) {
        // A member of an atomic group could not be made again, since its state comes only once.
        table_.foresee_end(handle, running_, static_cast<bool>(actor.record().owner));
    }
    return true;
}

}  // namespace throng::detail
