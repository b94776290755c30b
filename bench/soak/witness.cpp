#include "bench/soak/witness.hpp"

#include <fmt/core.h>

#include "bench/soak/rules.hpp"

namespace throng::bench::soak {
namespace {

/// An actor whose tick and tier are as they were is still looked at once in so many updates.
constexpr std::size_t rounds_between_looks = 16;

}  // namespace

Copy* Witness::copy_of(const Record& record) const {
    return record.id < copies_.size() ? copies_[record.id].get() : nullptr;
}

Copy* Witness::subject(Handle actor, std::string_view callback) {
    const Record* const record = view_.model.find(actor);
    if (dismissed_ || (!record && view_.world.role(actor) == Role::authority)) return nullptr;
    if (Copy* const copy = record ? copy_of(*record) : nullptr) return copy;
    view_.model.fail(
        Promise::complete_entry,
        fmt::format("on {}, {} ran for {} outside its spawn and destruction", name_of(view_.visit), callback,
                    record ? name_of(*record) : "an unknown actor"));
    return nullptr;
}

void Witness::look() {
    if (lost_heirloom_)
        view_.fail(Promise::convergence, *lost_heirloom_, "was destroyed after it was torn off");
    std::int64_t inspected = 0;
    const std::size_t round = looks_++ % rounds_between_looks;
    for (std::size_t id = round; id < view_.model.records.size(); id += rounds_between_looks)
        check_presence(view_.model.records[id]);
    for (std::size_t id = 0; id < copies_.size(); ++id) {
        Copy* const copy = copies_[id].get();
        if (!copy) continue;
        const Handle actor = copy->record->handle;
        if (id % rounds_between_looks != round && view_.world.updated_at(actor) == copy->updated_at) continue;
        if (!view_.world.contains(actor)) return check_presence(*copy->record);
        inspect(view_, *copy, Promise::whole_updates);
        check_told(view_, *copy);
        check_group(*copy);
        ++inspected;
    }
    view_.model.count("checks.copies", inspected);
}

void Witness::check_presence(const Record& record) {
    const bool held = copy_of(record) != nullptr;
    if (view_.world.contains(record.handle) != held ||
        record.binding->identify(view_.world, record.handle) != (held ? record.handle : Handle{}))
        view_.fail(Promise::references, record,
                   held ? "reads null or as another" : "is absent, yet reads as something");
}

void Witness::check_group(const Copy& copy) {
    const Group* const group = copy.record->group;
    const Secret* const seal = group ? view_.model.secret_of(copy.seen[seal_field]) : nullptr;
    if (!seal || seal->written < group->formed) return;
    Values values;
    for (const Record* const member : group->members) {
        const Access access = member->throughout(seal->written);
        if (member == copy.record || !view_.world.contains(member->handle)) continue;
        if ((access.sure & however_far(view_.model, *member, access) & view_.visit) == 0) continue;
        member->binding->read(view_.world, member->handle, values);
        const Secret* const other = view_.model.secret_of(values.words[seal_field]);
        view_.model.count("checks.groups");
        if (other && other->written >= seal->written) continue;
        view_.fail(Promise::whole_updates, *copy.record,
                   fmt::format("has its group's update of tick {}, and {} has not", seal->written,
                               name_of(*member)));
    }
}

void Witness::check_welcome(const Record& record) {
    if (!level_ || (record.level != *level_ && !(record.persistent && record.level < *level_)))
        return view_.fail(Promise::references, record, "appeared in another level");
    if (record.placed) return;
    // A page may be a little older than the client that gets it.
    const Visits welcome = view_.visit | (record.life == Record::Life::torn ? 0 : stranger);
    if ((record.throughout(0).may & welcome) == 0)
        view_.fail(Promise::secrecy, record, "appeared, though hidden");
}

void Witness::take_as_told(Copy& copy, std::size_t field) {
    const Form form = copy.record->type->fields[field].form;
    copy.told[field] = view_.values.words[field];
    if (form == Form::reference)
        copy.told_resolved[field] = view_.world.contains(handle_in(copy.told[field]));
}

void Witness::spawned(Handle actor) {
    const Record* const record = view_.model.find(actor);
    if (!record) return void(subject(actor, "when_spawned"));
    if (copy_of(*record)) return view_.fail(Promise::complete_entry, *record, "appeared twice");
    check_welcome(*record);
    if (copies_.size() <= record->id) copies_.resize(record->id + 1);
    Copy& copy = *(copies_[record->id] = std::make_unique<Copy>(Copy{.record = record,
                                                                     .told_tier = view_.world.tier(actor),
                                                                     .told_role = view_.world.role(actor),
                                                                     .told_owned = view_.world.owns(actor)}));
    if (copy.is_torn()) become_heir(*record);
    inspect(view_, copy, Promise::complete_entry);
    for (std::size_t field = 0; field < record->type->fields.size(); ++field) {
        if (!record->type->fields[field].is_collection()) take_as_told(copy, field);
    }
    if (record->id % 16 != 0) return;
    const bool simulated = record->id % 32 == 0;
    view_.world.set_timer(actor, std::chrono::milliseconds{500}, [=, this] { stepped(actor, simulated); },
                          {.repeat = true, .simulated = simulated});
}

void Witness::become_heir(const Record& record) {
    if (record.life != Record::Life::torn && record.life != Record::Life::tearing)
        return view_.fail(Promise::convergence, record, "has authority, and was not torn off");
    if (inherited_.size() <= record.id) inherited_.resize(record.id + 1);
    if (inherited_[record.id]) view_.fail(Promise::convergence, record, "was torn off twice");
    inherited_[record.id] = true;
    view_.model.count("roles.authority");
}

void Witness::destroyed(Handle actor) {
    const Copy* const copy = subject(actor, "when_destroyed");
    if (!copy) return;
    const Record& record = *copy->record;
    if (copy->is_torn() && record.expires == 0 && level_) lost_heirloom_ = &record;
    if (record.is_alive()) view_.model.count("relevancy.lost");
    copies_[record.id].reset();
}

void Witness::clear_world() {
    lost_heirloom_ = nullptr;
    level_.reset();
}

void Witness::owner_changed(Handle actor) {
    Copy* const copy = subject(actor, "when_owner_changes");
    if (!copy) return;
    copy->told_owned = view_.world.owns(actor);
    inspect(view_, *copy, Promise::complete_entry);
    if (!copy->told_owned) return;
    view_.model.count("owners.gained");
    const std::vector<FieldPlan>& fields = copy->record->type->fields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const FieldPlan& plan = fields[field];
        const bool needs_more =
            plan.simulated_only || plan.autonomous_only || plan.team_only || plan.only_for || plan.only_while;
        if (plan.owner_only && plan.is_canary() && !needs_more && view_.values.words[field] == 0)
            view_.fail(Promise::complete_entry, *copy->record,
                       fmt::format("was gained without its field {}", field));
    }
}

void Witness::role_changed(Handle actor) {
    Copy* const copy = subject(actor, "when_role_changes");
    if (!copy) return;
    const bool was_torn = copy->is_torn();
    copy->told_role = view_.world.role(actor);
    if (was_torn) view_.fail(Promise::convergence, *copy->record, "changed its role after it was torn off");
    if (copy->is_torn()) become_heir(*copy->record);
    inspect(view_, *copy, Promise::whole_updates);
}

void Witness::tier_changed(Handle actor) {
    Copy* const copy = subject(actor, "when_tier_changes");
    if (!copy) return;
    copy->told_tier = view_.world.tier(actor);
    inspect(view_, *copy, Promise::complete_entry);
    view_.model.count("tiers.changes");
}

void Witness::notified(Handle actor, std::size_t field) {
    Copy* const copy = subject(actor, "notify");
    if (!copy) return;
    inspect(view_, *copy, Promise::whole_updates);
    take_as_told(*copy, field);
    check_group(*copy);
}

void Witness::item_changed(Handle actor, std::size_t field, Word before, Word after) {
    Copy* const copy = subject(actor, "an item's callback");
    if (!copy) return;
    copy->told[field] += after - before;
    if (before == 0) return view_.model.count("items.added");
    view_.model.count(after == 0 ? "items.removed" : "items.changed");
    inspect(view_, *copy, Promise::whole_updates);
}

void Witness::fired(Handle actor, std::uint32_t payload) {
    Copy* const copy = subject(actor, "an event's notify");
    if (!copy) return;
    if (copy->told_shots && payload != *copy->told_shots + 1) {
        view_.fail(Promise::whole_updates, *copy->record,
                   fmt::format("told of shot {} after shot {}", payload, *copy->told_shots));
    }
    copy->told_shots = payload;
    view_.model.count("events");
}

void Witness::missed(Handle actor, unsigned firings) {
    Copy* const copy = subject(actor, "an event's notify_count");
    if (copy && copy->told_shots) *copy->told_shots += firings;
}

void Witness::stepped(Handle actor, bool simulated) {
    const Role role = view_.world.role(actor);
    if (role >= (simulated ? Role::simulated_proxy : Role::autonomous_proxy)) return;
    if (const Copy* const copy = subject(actor, "a step"))
        view_.fail(Promise::convergence, *copy->record, "ran a step or a timer that its role does not");
}

/// Around a handover, a client steers what it simulates.
void Witness::took_input(Handle actor, std::uint32_t /*input*/, Step /*step*/) {
    stepped(actor, true);
}

void Witness::check_order(std::uint32_t number) {
    Model& model = view_.model;
    if (number <= last_call_) {
        model.fail(Promise::reliable_calls,
                   fmt::format("{} ran call {} after {}", name_of(view_.visit), number, last_call_));
    }
    while (++last_call_ < number) {
        const CallRecord& call = model.calls[last_call_];
        if ((call.must_run & view_.visit) == 0) continue;
        view_.fail(
            Promise::reliable_calls, *call.target,
            fmt::format("missed call {} ({}) of tick {}", last_call_, plan_of(call.rpc).name, call.tick));
    }
}

void Witness::called(Handle actor, Rpc rpc, Caller /*caller*/, const Note& note) {
    Copy* const copy = subject(actor, "a call");
    if (!copy) return;
    const auto fail = [&](Promise promise, std::string_view fault) {
        view_.fail(promise, *copy->record,
                   fmt::format("ran call {} ({}) {}", note.number, plan_of(rpc).name, fault));
    };
    if (note.number >= view_.model.calls.size()) return fail(Promise::reliable_calls, "which nobody made");
    CallRecord& call = view_.model.calls[note.number];
    if (call.rpc != rpc || call.target != copy->record || call.secret != note.secret ||
        (note.about && (!call.about || note.about != call.about->handle)))
        return fail(Promise::references, "which was for another actor, or had other arguments");
    if ((call.may_run & view_.visit) == 0) return fail(Promise::secrecy, "which was not for this client");
    if ((call.ran & view_.visit) != 0) return fail(Promise::reliable_calls, "twice");
    call.ran |= view_.visit;
    view_.model.count(plan_of(rpc).reliable ? "calls.client_reliable" : "calls.client_unreliable");
    if (!plan_of(rpc).reliable) return;
    check_order(note.number);
    inspect(view_, *copy, Promise::reliable_calls, call.tick);
    if ((call.must_resolve & view_.visit) != 0 && !view_.world.contains(note.about))
        fail(Promise::reliable_calls, "without its argument " + name_of(*call.about));
}

}  // namespace throng::bench::soak
