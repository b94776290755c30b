// What must hold on a client once all has settled.

#include <fmt/core.h>
#include <algorithm>

#include "bench/soak/rules.hpp"
#include "bench/soak/witness.hpp"

namespace throng::bench::soak {
namespace {

Handle handle_of(const Record* record) {
    return record ? record->handle : Handle{};
}

void count_conditions(Model& model, const FieldPlan& field, bool open) {
    if (!open) return model.count("conditions.closed");
    const std::array<std::pair<bool, std::string_view>, 10> conditions{
        {{field.owner_only, "conditions.owner_only"},
         {field.skip_owner, "conditions.skip_owner"},
         {field.initial_only, "conditions.initial_only"},
         {field.simulated_only, "conditions.simulated_only"},
         {field.autonomous_only, "conditions.autonomous_only"},
         {field.team_only, "conditions.team_only"},
         {field.only_for, "conditions.only_for"},
         {field.only_while, "conditions.only_while"},
         {field.form == Form::list, "items.lists"},
         {field.form == Form::map, "items.maps"}}};
    for (const auto& [applies, name] : conditions) {
        if (applies) model.count(name);
    }
}

void count_held(Model& model, const Copy& copy, Visits visit) {
    const Record& record = *copy.record;
    model.count(std::array{"tiers.foreground", "tiers.midground",
                           "tiers.background"}[static_cast<std::size_t>(copy.tier)]);
    model.count(std::array{"roles.none", "roles.dumb", "roles.simulated",
                           "roles.autonomous"}[static_cast<std::size_t>(copy.told_role)]);
    model.count(std::array{"relevancy.usual", "relevancy.always", "relevancy.owner_only",
                           "relevancy.with_owner"}[static_cast<std::size_t>(record.relevancy)]);
    model.count(record.type->origin == Origin::scripted ? "types.drawn" : "types.compiled");
    if (record.pristine) model.count("levels.placed_untouched");
    if (record.room != 0) model.count("relevancy.room");
    if (record.cull_distance != 0) model.count("relevancy.cull_distance");
    if (record.type->has_sight) model.count("relevancy.line_of_sight");
    if (record.type->filters) model.count("relevancy.filter");
    for (std::size_t field = 0; field < record.type->fields.size(); ++field)
        count_conditions(model, record.type->fields[field], (record.access.open[field] & visit) != 0);
}

}  // namespace

void Witness::check_end(const Player& player) {
    check_order(static_cast<std::uint32_t>(view_.model.calls.size()));
    --last_call_;
    for (const Record& record : view_.model.records) {
        check_presence(record);
        if (view_.model.outcome.violation) return;
        Copy* const copy = copy_of(record);
        copy ? check_held(*copy) : check_absent(record);
    }
    check_tiers();
    const bool replicates =
        player.possessed && player.possessed->is_alive() && player.possessed->role != Role::none;
    if (view_.world.possessed() != handle_of(player.possessed) && (!player.possessed || replicates))
        view_.model.fail(Promise::convergence,
                         fmt::format("{} possesses {:#x}, and its player {:#x}", name_of(view_.visit),
                                     word_of(view_.world.possessed()), word_of(handle_of(player.possessed))));
}

void Witness::check_absent(const Record& record) {
    const bool may_be_stale = record.temporary && record.expires != 0;
    const bool was_due = (record.heirs & view_.visit) != 0 && record.torn_in == level_ && !may_be_stale;
    if (was_due && (record.id >= inherited_.size() || !inherited_[record.id]))
        view_.fail(Promise::convergence, record, "was never torn off");
    if ((record.access.sure & however_far(view_.model, record, record.access) & view_.visit) != 0)
        view_.fail(Promise::convergence, record, "is missing");
    if (record.is_alive()) view_.model.count("relevancy.absent");
}

void Witness::check_held(Copy& copy) {
    const Record& record = *copy.record;
    if (copy.is_torn()) {
        if (record.expires != 0) view_.fail(Promise::convergence, record, "outlived its life span");
        return inspect(view_, copy, Promise::convergence);
    }
    const bool owned = record.access.owner == view_.visit;
    if ((record.access.may & view_.visit) == 0)
        return view_.fail(Promise::convergence, record,
                          record.is_alive() ? "is held, though hidden" : "outlived the server's");
    check_settled(view_, copy);
    check_told(view_, copy);
    const Role role = record.role == Role::autonomous_proxy && !owned ? Role::simulated_proxy : record.role;
    if (copy.told_role != role || view_.world.remote_role(record.handle) != Role::authority)
        view_.fail(
            Promise::convergence, record,
            fmt::format("has role {}, not {}", static_cast<int>(copy.told_role), static_cast<int>(role)));
    if (copy.told_owned != owned)
        view_.fail(Promise::convergence, record, owned ? "is not owned" : "is owned");
    if ((owned || !record.type->tiered) && copy.tier != Tier::foreground)
        view_.fail(Promise::convergence, record, "is not in the foreground");
    if (record.type->options.replicate_links) check_links(record);
    count_held(view_.model, copy, view_.visit);
}

void Witness::check_links(const Record& record) {
    const World& world = view_.world;
    const Record* const instigator = view_.model.find(record.instigator);
    const bool may_lack = !instigator || !instigator->is_alive();
    const auto check = [&](std::string_view link, Handle has, Handle due) {
        if (has == due) return;
        view_.fail(Promise::convergence, record,
                   fmt::format("has {} {:#x}, not {:#x}", link, word_of(has), word_of(due)));
    };
    check("the owner actor", world.owner_actor(record.handle), handle_of(record.owner_actor));
    check("the parent", world.attached_to(record.handle), handle_of(record.attached_to));
    if (!may_lack) check("the instigator", world.instigator(record.handle), record.instigator);
    if (record.attached_to) view_.model.count("links.checked");
}

/// Without this, a server that ranked nobody near would pass.
void Witness::check_tiers() {
    std::size_t due = 0;
    std::size_t near = 0;
    for (const Record* const record : view_.model.current) {
        if (!record->type->tiered || record->access.owner == view_.visit) continue;
        due += !record->placed && (record->access.sure & view_.visit) != 0 ? 1 : 0;
        const Copy* const copy = copy_of(*record);
        near += copy && copy->tier != Tier::background ? 1 : 0;
    }
    const TierOptions& tiers = view_.model.plan.server.tiers;
    const bool has_camera = std::ranges::any_of(view_.model.players, [&](const Player& player) {
        return player.visit == view_.visit && player.camera;
    });
    if (!has_camera || near >= std::min<std::size_t>(due, tiers.foreground_size + tiers.midground_size))
        return;
    view_.model.fail(Promise::convergence,
                     fmt::format("{} has only {} actors in its nearer tiers", name_of(view_.visit), near));
}

}  // namespace throng::bench::soak
