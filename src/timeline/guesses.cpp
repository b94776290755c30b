#include "timeline/guesses.hpp"

#include "world/lifetime.hpp"

namespace throng::detail {
namespace {

/// A replay in which a cool-down ends a little sooner or later still fires the same shot.
constexpr Tick most_shift = 3;

}  // namespace

FoundActor Guesses::make_actor(const TypeInfo& type, void* initial, const SpawnOptions& options) {
    world_.check_not_frozen();
    Pool& pool = world_.actors.pool(type.index);
    const FoundActor actor{&pool, pool.claim_local()};
    pool.construct(actor.place, initial);
    world_.bind(actor);
    ActorRecord& record = actor.record();
    record.role = std::clamp(type.table.options.remote_role, Role::simulated_proxy, Role::autonomous_proxy);
    record.remote_role = Role::authority;
    record.owner = world_.local_player;
    record.owner_actor = options.parent ? options.parent : options.owner_actor;
    record.instigator = options.instigator;
    record.predicted = record.guessed = true;
    actor.pool->has_chosen_predictions = true;
    return actor;
}

void Guesses::begin_replay(Tick base) {
    for (Guess& guess : guesses_) guess.claimed = guess.input <= base;
}

const Guesses::Guess* Guesses::claim(Handle source, const TypeInfo& type, Tick input) {
    const auto shift_of = [input](const Guess& guess) { return ticks_apart(guess.input, input); };
    Guess* nearest = nullptr;
    for (Guess& guess : guesses_) {
        if (guess.claimed || guess.source != source || type_of(guess.actor) != type.index) continue;
        if (shift_of(guess) <= most_shift && (!nearest || shift_of(guess) < shift_of(*nearest)))
            nearest = &guess;
    }
    if (!nearest) return nullptr;
    nearest->claimed = true;
    if (!nearest->judged) nearest->input = input;
    return nearest;
}

void Guesses::note_end(Handle actor, Tick tick) {
    for (Guess& guess : guesses_) {
        if (guess.actor == actor) guess.ended_at = tick;
    }
}

Guesses::Guess* Guesses::find_unjudged(const SpawnConfirmed& spawn, Tick input, Tick shift) {
    const auto found = std::ranges::find_if(guesses_, [&](const Guess& guess) {
        return !guess.judged && guess.source == spawn.source &&
               type_of(guess.actor) == type_of(spawn.actor) && ticks_apart(guess.input, input) <= shift;
    });
    return found != guesses_.end() ? &*found : nullptr;
}

void Guesses::hear(const SpawnConfirmed& spawn) {
    ++confirmations_;
    const auto input = static_cast<Tick>(spawn.input);
    // A late press runs in a later tick, and so does what else that tick's step fires.
    Guess* guess = find_unjudged(spawn, input, 0);
    if (!guess) guess = find_unjudged(spawn, spawn.tick, 0);
    if (!guess) guess = find_unjudged(spawn, input, most_shift);
    if (!guess) {
        // So that a replay does not guess what is already here.
        return guesses_.push_back({spawn.source, input, spawn.actor, true});
    }
    guess->judged = true;
    const Handle own = std::exchange(guess->actor, spawn.actor);
    if (const FoundActor actor = world_.actors.find(own)) {
        if (!table_.adopt(actor, spawn.actor)) destroy_actor(world_, own);
    } else if (guess->ended_at != 0) {
        table_.foresee_end(spawn.actor, guess->ended_at + (spawn.tick - std::min(guess->input, spawn.tick)),
                           true);
    }
}

void Guesses::hear(const Receipt& receipt) {
    if (receipt.settled >= receipt_.settled) receipt_ = receipt;
}

void Guesses::settle(Tick oldest, const OnRefused& on_refused) {
    if (static_cast<std::int16_t>(confirmations_ - receipt_.confirmations) >= 0) settled_ = receipt_.settled;
    for (Guess& guess : guesses_) {
        if (!is_settled(guess.input) || std::exchange(guess.judged, true)) continue;
        world_.run_callback([&] { on_refused(guess.actor, InputId{guess.input}); });
        destroy_actor(world_, guess.actor);
    }
    std::erase_if(guesses_, [oldest](const Guess& guess) { return guess.judged && guess.input < oldest; });
}

}  // namespace throng::detail
