#include "bench/soak/visitor.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <bit>

#include "bench/soak/referee.hpp"

namespace throng::bench::soak {

Visitor::Visitor(Model& model, const Schema& schema, Transport& transport, ClientOptions options,
                 Visits visit)
    : model_(model),
      visit_(visit),
      resumes_(options.resume.has_value()),
      inputs_(static_cast<std::uint32_t>(std::countr_zero(visit)) << input_count_bits),
      client_(schema, transport, std::move(options)),
      witness_(model, client_.world(), visit) {
    client_.world().set_context<Side>(witness_);
    send_inputs(client_, [this] { return ++inputs_; });
    client_.on_call_refused([this](const RefusedCall& refusal) { heard_of_refusal(refusal); });
    client_.on_disconnect([this](const Disconnect& ending) { check_ending(ending); });
    client_.on_level([this](std::string_view name) {
        witness_.clear_world();
        const auto level = std::ranges::find(model_.levels, name, &Level::name);
        if (level == model_.levels.end())
            return model_.fail(Promise::convergence, "a client heard of an unknown level");
        level_to_load_ = level - model_.levels.begin();
    });
}

Visitor::~Visitor() {
    // The client goes first, since its callbacks lead to the witness.
    dismissed_ = true;
    witness_.dismiss();
    const Client last = std::move(client_);
}

void Visitor::update(Time now) {
    client_.update(now);
    witness_.look();
}

void Visitor::load(Dice& dice) {
    if (!level_to_load_ || !dice.one_in(6) || !client_.connected()) return;
    witness_.enter_level(*level_to_load_);
    client_.level_loaded(model_.levels[*std::exchange(level_to_load_, std::nullopt)]);
}

void Visitor::act(Dice& dice) {
    if (!dice.one_in(3) || !client_.connected() || level_to_load_) return;
    const bool owned = !dice.one_in(5);
    Copy* const copy = any_copy(dice, owned);
    if (!copy) return;
    const Record& record = *copy->record;
    const std::size_t choice = dice.below(16);
    if (choice < 7)
        return call(record, dice.any_of({Rpc::request, Rpc::request, Rpc::query, Rpc::query, Rpc::nudge}));
    if (choice == 7)
        return call(record, dice.any_of({Rpc::malformed, Rpc::malformed, Rpc::tell, Rpc::announce}));
    for (int count = 0; choice == 8 && count < 6; ++count) call(record, Rpc::limited);
    if (choice == 9 && dice.one_in(4)) spawn_own(record);
    if (choice < 10) return;
    for (std::size_t field = seal_field + 1; field < record.type->fields.size(); ++field) {
        if (dice.one_in(record.type->fields[field].owner_writes ? 1 : 8)) write(*copy, field);
    }
}

Copy* Visitor::any_copy(Dice& dice, bool owned) {
    const std::size_t count = model_.records.size();
    for (std::size_t step = 0, first = dice.below(count); step < count; ++step) {
        Copy* const copy = witness_.copy_of(model_.records[(first + step) % count]);
        if (copy && !copy->is_torn() && copy->told_owned == owned) return copy;
    }
    return nullptr;
}

void Visitor::write(Copy& copy, std::size_t field) {
    const Record& record = *copy.record;
    const FieldPlan& plan = record.type->fields[field];
    if (plan.form != Form::secret) return;
    Word word = scribble;
    if (plan.owner_writes && copy.told_owned) {
        word = model_.new_canary({.record = &record, .field = field, .granted = visit_, .author = visit_});
        if (std::exchange(copy.written[field], word) == 0) copy.first_written[field] = model_.tick;
    } else if (copy.written[field] != 0) {
        return;
    } else {
        model_.count("writes.on_proxies");
    }
    record.binding->write(client_.world(), record.handle, field, word, {});
}

void Visitor::spawn_own(const Record& like) {
    World& world = client_.world();
    const Handle actor = like.binding->spawn(world, {}, {.life_span = std::chrono::milliseconds{500}});
    if (model_.find(actor) || world.role(actor) != Role::authority)
        model_.fail(Promise::references, name_of(visit_) + " spawned an actor that is not its own");
    model_.count("spawns.on_clients");
}

void Visitor::call(const Record& record, Rpc rpc) {
    const Note note = model_.new_call({.rpc = rpc, .target = &record, .caller = visit_});
    if (plan_of(rpc).reliable) calls_.push_back(note.number);
    if (rpc == Rpc::query) {
        return record.binding->ask(
            client_.world(), record.handle, note,
            [this, note](const Answer<std::uint32_t>& answer) { answered(note.number, answer); });
    }
    const CallStatus status = record.binding->call(client_.world(), record.handle, rpc, nullptr, note);
    if (status != CallStatus::accepted) return refuse(note.number, status);
    if (plan_of(rpc).way != Way::to_server)
        fail(Promise::validation, note.number, "left in the wrong direction");
}

void Visitor::answered(std::uint32_t number, const Answer<std::uint32_t>& answer) {
    if (dismissed_) return;
    CallRecord& call = model_.calls[number];
    if (std::exchange(call.answered, true))
        return fail(Promise::reliable_calls, number, "was answered twice");
    if (answer && (call.ran == 0 || *answer != answer_to(number)))
        return fail(Promise::reliable_calls, number, "got an answer that the server did not give");
    if (answer) return model_.count("calls.answered");
    if (answer.error() != CallStatus::disconnected) return refuse(number, answer.error());
    model_.count("refusals.disconnected");
}

/// Refusals come in the order of the calls.
void Visitor::heard_of_refusal(const RefusedCall& refusal) {
    const bool is_call =
        std::ranges::any_of(rpc_plans, [&](const RpcPlan& plan) { return refusal.name == plan.name; });
    if (!is_call || refusal.name == plan_of(Rpc::query).name) return;
    for (const std::uint32_t number : calls_) {
        const CallRecord& call = model_.calls[number];
        if (call.ran != 0 || call.refused || call.target->handle != refusal.actor) continue;
        if (plan_of(call.rpc).name == refusal.name) return refuse(number, refusal.status);
    }
    model_.fail(Promise::reliable_calls,
                fmt::format("{} heard of the refusal of a {} that ran or was never made", name_of(visit_),
                            refusal.name));
}

void Visitor::refuse(std::uint32_t number, CallStatus status) {
    CallRecord& call = model_.calls[number];
    call.refused = true;
    if (call.ran != 0) return fail(Promise::reliable_calls, number, "ran, and was refused too");
    if (status == CallStatus::wrong_direction && plan_of(call.rpc).way != Way::to_server)
        return model_.count("refusals.wrong_direction");
    if (status == CallStatus::out_of_range && call.rpc == Rpc::malformed)
        return model_.count("refusals.out_of_range");
    if (status == CallStatus::rate_limited && call.rpc == Rpc::limited)
        return model_.count("refusals.rate_limited");
    if (status == CallStatus::not_owner || status == CallStatus::no_actor)
        model_.count(status == CallStatus::not_owner ? "refusals.not_owner" : "refusals.no_actor");
    const Record& target = *call.target;
    const Access access = target.throughout(call.tick - 1);
    const bool was_entitled = target.is_alive() && target.role != Role::none &&
                              target.handed_over + 1 < call.tick &&
                              (access.sure & access.owner & visit_) != 0;
    // A client that has yet to hear that it owns the actor, or that is leaving, refuses at once.
    if (was_entitled && call.tick != model_.tick)
        fail(Promise::reliable_calls, number,
             fmt::format("was refused for no reason: {}", to_string(status)));
}

void Visitor::check_ending(const Disconnect& ending) {
    witness_.clear_world();
    level_to_load_.reset();
    switch (ending.cause) {
        case DisconnectCause::left:
        case DisconnectCause::timed_out: return;
        case DisconnectCause::kicked: return model_.count("players.heard_of_kick");
        case DisconnectCause::refused:
            if (resumes_) return model_.count("players.resumed_too_late");
            [[fallthrough]];
        default:
            model_.fail(Promise::convergence, name_of(visit_) + " lost its connection: " + ending.message());
    }
}

void Visitor::check_answered() {
    for (const std::uint32_t number : calls_) {
        const CallRecord& call = model_.calls[number];
        if (call.rpc == Rpc::query && !call.answered)
            fail(Promise::reliable_calls, number, "was never answered");
    }
}

void Visitor::check_end() {
    check_answered();
    for (const std::uint32_t number : calls_) {
        const CallRecord& call = model_.calls[number];
        if (call.ran == 0 && !call.refused)
            fail(Promise::reliable_calls, number, "neither ran nor was refused");
    }
    const Player* const player = model_.find(client_.player());
    if (!player || player->visit != visit_)
        return model_.fail(Promise::convergence, name_of(visit_) + " is another player");
    witness_.check_end(*player);
}

void Visitor::fail(Promise promise, std::uint32_t number, std::string_view fault) {
    const CallRecord& call = model_.calls[number];
    model_.fail(promise, fmt::format("call {} ({}) of {} in tick {} on {} {}", number, plan_of(call.rpc).name,
                                     name_of(visit_), call.tick, name_of(*call.target), fault));
}

}  // namespace throng::bench::soak
