#include "bench/soak/referee.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <bit>

#include "bench/soak/rules.hpp"

namespace throng::bench::soak {
namespace {

/// A life span is rounded to ticks, and may be set before or during one.
constexpr Tick rounding = 2;

}  // namespace

void Referee::close_tick() {
    for (Player& player : model_.players) player.possessed = model_.find(world_.possessed_by(player.id));
    for (const Record* const record : model_.current) {
        if (record->is_alive() && record->expires != 0 && model_.tick > record->expires + rounding)
            model_.fail(Promise::convergence, name_of(*record) + " outlived its life span on the server");
    }
    review(model_);
}

void Referee::destroyed(Handle actor) {
    Record* const record = model_.find(actor);
    if (record && record->life == Record::Life::tearing) review(model_, *record);
    if (!record || !record->is_alive()) return;
    for (Record* cause = record; cause; cause = cause->is_child ? cause->owner_actor : nullptr) {
        if (cause->expires == 0 || model_.tick + rounding < cause->expires) continue;
        model_.count("spawns.expired");
        return stage_.bury(*cause);
    }
    model_.fail(Promise::convergence, "the server destroyed " + name_of(*record) + " for no reason");
}

void Referee::owner_changed(Handle actor) {
    if (Record* const record = model_.find(actor)) record->handed_over = model_.tick;
}

/// Much ends a possession, and the role then follows. The promises are about the clients following too.
void Referee::role_changed(Handle actor) {
    Record* const record = model_.find(actor);
    if (!record || record->life > Record::Life::tearing) return;
    // That one ends a tear-off, after the last state was taken.
    if (!record->is_alive() && world_.remote_role(actor) == Role::none) return;
    record->role = world_.remote_role(actor);
    // Even for part of a tick, that is as good as a loss of ownership.
    if (record->role == Role::none) record->handed_over = model_.tick;
}

Referee::Sender& Referee::sender(Visits visit) {
    return senders_[static_cast<std::size_t>(std::countr_zero(visit))];
}

bool Referee::is_owned_by(const Record& record, Visits visit) {
    const Player* const owner = model_.find(record.owner());
    return owner && owner->visit == visit && record.life <= Record::Life::tearing &&
           record.role != Role::none;
}

bool Referee::take_token(Bucket& bucket, double per_tick, double burst) const {
    const double refill = bucket.tick == 0 ? burst : (model_.clock - bucket.clock) * per_tick;
    bucket = {std::min(burst, bucket.tokens + refill) - 1, model_.tick, model_.clock};
    return bucket.tokens >= 0;
}

void Referee::check_rate(const Record& record) {
    Bucket& bucket = limited_calls_[record.id];
    if (record.handed_over >= bucket.tick) bucket = {};
    if (!take_token(bucket, limited_per_second / model_.plan.server.tick_rate, limited_per_second + 0.1))
        model_.fail(Promise::validation, "the server ran calls on " + name_of(record) + " beyond their rate");
}

void Referee::called(Handle actor, Rpc rpc, Caller caller, const Note& note) {
    const auto fail = [&](Promise promise, std::string_view fault) {
        model_.fail(promise,
                    fmt::format("the server ran call {} ({}) {}", note.number, plan_of(rpc).name, fault));
    };
    if (plan_of(rpc).way != Way::to_server) return fail(Promise::validation, "in the wrong direction");
    if (rpc == Rpc::malformed) return fail(Promise::validation, "with an argument that is not valid");
    if (note.number >= model_.calls.size()) return fail(Promise::reliable_calls, "which nobody made");
    CallRecord& call = model_.calls[note.number];
    if (call.rpc != rpc || call.target->handle != actor || call.secret != note.secret)
        return fail(Promise::references, "on another actor or with other arguments");
    if (!is_owned_by(*call.target, call.caller) || caller.player != call.target->owner())
        return fail(Promise::validation,
                    "from " + name_of(call.caller) + ", which does not own " + name_of(*call.target));
    if (call.ran != 0 || call.refused) return fail(Promise::reliable_calls, "twice, or after refusing it");
    call.ran = call.caller;
    model_.count(plan_of(rpc).reliable ? "calls.server_reliable" : "calls.server_unreliable");
    if (rpc == Rpc::limited) check_rate(*call.target);
    if (plan_of(rpc).reliable && std::exchange(sender(call.caller).last_call, note.number) > note.number)
        fail(Promise::reliable_calls, "out of order");
}

bool Referee::may_steer(const Player& player, const Record& record) const {
    if (record.life > Record::Life::tearing || record.role < Role::simulated_proxy) return false;
    if (record.owner() == player.id && record.role == Role::autonomous_proxy) return true;
    const auto handover = player.handing_over.find(&record);
    return handover != player.handing_over.end() && model_.tick <= handover->second;
}

void Referee::check_input(const Record& record, std::uint32_t input, Step step) {
    const Visits visit = Visits{1} << (input >> input_count_bits) % max_visits;
    const auto fail = [&](std::string_view fault) {
        model_.fail(Promise::validation,
                    fmt::format("an input of {} ran on {} {}", name_of(visit), name_of(record), fault));
    };
    const auto player = std::ranges::find(model_.players, visit, &Player::visit);
    if (player == model_.players.end() || !may_steer(*player, record)) return fail("which it does not steer");
    if (std::exchange(sender(visit).last_input, input) >= input) return fail("twice or out of order");
    if (std::exchange(sender(visit).last_input_at, step.tick) == step.tick)
        return fail("in the same tick as another");
    if (step.input != InputId{step.tick}) return fail("outside the tick that it was made for");
    model_.count(record.owner() == player->id ? "inputs.of_owners" : "inputs.of_former_owners");
}

void Referee::took_input(Handle actor, std::uint32_t input, Step step) {
    Record& record = *model_.find(actor);
    if (std::exchange(last_input_steps_[record.id], step.tick) == step.tick)
        return model_.fail(Promise::validation, name_of(record) + " took two inputs in one tick");
    if (step.pass != Step::Pass::stand_in) {
        check_input(record, input, step);
    } else if (std::ranges::any_of(model_.players,
                                   [&](const Player& each) { return may_steer(each, record); })) {
        model_.count("inputs.stand_ins");
    } else {
        model_.fail(Promise::validation, name_of(record) + " took a stand-in, though nobody steers it");
    }
    if (!steering || !record.is_alive() || record.attached_to) return;
    const Spot spot = spot_in(record.now.words[location_field]);
    stage_.write(record, location_field, word_of(Spot{spot.x >= 50 ? -50 : spot.x + 1, spot.y}));
}

bool Referee::vet_write(Handle actor, std::size_t field, Word& proposed) {
    Record& record = *model_.find(actor);
    // A scribble from before its client owned the actor is no write that the model follows.
    if (proposed == scribble && record.owner()) return false;
    Secret* const secret = model_.secret_of(proposed);
    if (!secret || secret->record != &record || secret->field != field ||
        !is_owned_by(record, secret->author)) {
        model_.fail(Promise::validation,
                    fmt::format("the server considered a write to field {} of {} that its owner did not make",
                                field, name_of(record)));
        return false;
    }
    const std::uint32_t verdict = canary::serial_of(proposed) % 4;
    const bool is_repeat = std::exchange(secret->vetted, true);
    model_.count(std::array{"owner_writes.refused", "owner_writes.changed", "owner_writes.taken",
                            "owner_writes.taken"}[verdict]);
    if (verdict == 0 || is_repeat) return false;
    if (verdict == 1) proposed = model_.new_canary({&record, field});
    model_.secret_of(proposed)->written = model_.tick;
    record.now.words[field] = proposed;
    record.changed = true;
    return true;
}

}  // namespace throng::bench::soak
