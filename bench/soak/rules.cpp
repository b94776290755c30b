#include "bench/soak/rules.hpp"

#include <algorithm>
#include <bit>

namespace throng::bench::soak {
namespace {

/// A second, and the ticks that a late server steps without sending.
constexpr Tick grace_ticks = 30 + 6;
/// More than the period of the slowest update rate that is drawn.
constexpr Tick longest_period = 10 + 6;

template <class Test>
Visits those_who(const Model& model, Test test) {
    Visits visits = 0;
    for (const Player& player : model.players)
        visits |= (player.ready || player.travelling) && test(player) ? player.visit : 0;
    return visits;
}

/// Nothing if the server may be going by an older location than the newest.
// NOLINTNEXTLINE(misc-no-recursion): as deep as links go
std::optional<Spot> sure_spot(const Record& record) {
    if (!record.type->located || record.life > Record::Life::tearing || record.versions.empty()) return {};
    const Word own = record.now.words[location_field];
    for (std::size_t index = record.settled; index < record.versions.size(); ++index) {
        if (record.versions[index].words[location_field] != own) return {};
    }
    if (!record.attached_to) return spot_in(own);
    const std::optional<Spot> base = sure_spot(*record.attached_to);
    return base ? std::optional{*base + spot_in(own)} : std::nullopt;
}

std::optional<Spot> sure_viewpoint(const Player& player) {
    if (player.camera) return player.camera;
    const Record* const eye = player.view_target ? player.view_target : player.possessed;
    return eye && eye->is_alive() ? sure_spot(*eye) : std::nullopt;
}

bool is_in_view(const Record& record, Spot spot, Spot eye) {
    const auto squared =
        static_cast<float>((spot.x - eye.x) * (spot.x - eye.x) + (spot.y - eye.y) * (spot.y - eye.y));
    return (record.cull_distance == 0 || squared <= record.cull_distance * record.cull_distance) &&
           (!record.type->has_sight || record.now.gates.is_seen_from(eye.point()));
}

/// Of what the soak does to a placed actor, only a new seal makes it differ for certain.
bool may_be_as_placed(const Record& record) {
    return record.placed &&
           record.versions[record.settled].words[seal_field] == record.versions[0].words[seal_field];
}

Sight sight_by_distance(const Model& model, const Record& record) {
    if ((record.cull_distance == 0 && !record.type->has_sight) || record.pristine) return {};
    Sight sight{.maybe_near = may_be_as_placed(record) ? everybody : 0, .surely_near = 0};
    const std::optional<Spot> spot = sure_spot(record);
    for (const Player& player : model.players) {
        const std::optional<Spot> eye = sure_viewpoint(player);
        const bool seen = spot && eye && is_in_view(record, *spot, *eye);
        if (seen) sight.surely_near |= player.visit;
        if (seen || !spot || !eye) sight.maybe_near |= player.visit;
    }
    return sight;
}

Sight sight_of(const Model& model, const Record& record, Visits owner) {
    if (record.role == Role::none) return {.admitted = 0};
    if (record.relevancy == Relevancy::always) return {};
    if (record.relevancy == Relevancy::owner_only) return {.admitted = owner};
    Sight sight = sight_by_distance(model, record);
    if (record.room != 0 || record.type->filters) {
        sight.admitted = those_who(model, [&](const Player& player) {
            return (record.room == 0 || (player.rooms >> record.room & 1) != 0) &&
                   (!record.type->filters || record.now.gates.admits(player.id));
        });
    }
    for (const Record* const needed :
         {record.parent(), record.relevancy == Relevancy::with_owner ? record.owner_actor : nullptr}) {
        if (!needed) continue;
        sight.admitted &= needed->sight.admitted;
        sight.maybe_near &= needed->sight.maybe_near;
        sight.surely_near &= needed->sight.surely_near & however_far(model, *needed, needed->access);
    }
    return {sight.admitted | owner, sight.maybe_near | owner, sight.surely_near | owner};
}

/// Each actor has a grace of its own, also for the distance of its parent.
Visits lately_near(const Model& model, Record& record) {
    if (record.sight.maybe_near == everybody) record.everybodys_grace_ends = model.tick + grace_ticks;
    if (record.sight.maybe_near == everybody) return everybody;
    Visits visits = model.tick < record.everybodys_grace_ends ? everybody : 0;
    for (const Player& player : model.players) {
        Tick& grace_ends = record.grace_ends[static_cast<std::size_t>(std::countr_zero(player.visit))];
        if ((record.sight.maybe_near & player.visit) != 0) grace_ends = model.tick + grace_ticks;
        if (model.tick < grace_ends) visits |= player.visit;
    }
    return visits;
}

Visits open_to(const Model& model, const Record& record, const FieldPlan& field, const Gates& gates,
               Visits owner) {
    const Visits autonomous = record.role == Role::autonomous_proxy ? owner : 0;
    Visits open = everybody;
    if (field.owner_only) open &= owner;
    if (field.skip_owner) open &= ~owner & ~stranger;
    if (field.autonomous_only) open &= autonomous;
    if (field.simulated_only) open &= record.role == Role::dumb_proxy ? 0 : ~autonomous & ~stranger;
    if (field.only_while && !gates.guided) open = 0;
    if (field.only_for) open &= model.visit_of(gates.players[0]) | model.visit_of(gates.players[1]);
    if (!field.team_only) return open;
    return open & those_who(model, [&](const Player& player) {
               return gates.team != 0 && player.team == gates.team;
           });
}

bool shapes_codes(const Record& record, const FieldPlan& field, const Gates& gates) {
    const bool by_sight = record.type->has_sight && record.relevancy != Relevancy::always;
    return (record.sight.admitted & stranger) != 0 && !by_sight && !field.owner_only &&
           !field.autonomous_only && !field.team_only && !field.only_for &&
           (!field.only_while || gates.guided);
}

void grant(Model& model, const FieldPlan& field, Word word, Visits visits) {
    if (field.is_canary()) model.secret_of(word)->granted |= visits;
    if (!field.is_collection()) return;
    for (const Item& item : model.contents[word]) model.secret_of(item.value)->granted |= visits;
}

void take_version(const Model& model, Record& record) {
    if (record.changed) {
        record.now.tick = model.tick;
        record.versions.push_back(record.now);
    }
    const bool falls_asleep = record.dormant && record.paced == model.tick;
    if (record.forced || falls_asleep || record.life == Record::Life::tearing ||
        !(record.dormant || record.rated)) {
        record.settled = record.versions.size() - 1;
    } else if (!record.dormant && model.tick > record.paced + longest_period) {
        record.settled = std::max(record.settled, record.version_at(model.tick - longest_period));
    }
    record.was_lazy |= record.dormant || record.rated;
}

void judge(Model& model, Record& record, Visits ready) {
    take_version(model, record);
    const Visits owner = model.visit_of(record.owner());
    record.sight = sight_of(model, record, owner);
    const Visits admitted = record.sight.admitted & ready;
    const Visits travellers = those_who(model, [](const Player& player) { return player.travelling; });
    Access access{admitted & lately_near(model, record), admitted & record.sight.surely_near & ~travellers,
                  owner};
    const std::vector<FieldPlan>& fields = record.type->fields;
    std::fill_n(access.open.begin(), fields.size(), everybody);
    for (std::size_t index = record.settled; index < record.versions.size(); ++index) {
        const Version& version = record.versions[index];
        for (std::size_t field = 0; field < fields.size(); ++field) {
            const Visits open = open_to(model, record, fields[field], version.gates, owner);
            access.open[field] &= open;
            grant(model, fields[field], version.words[field], open & access.may);
            if (fields[field].is_canary() && shapes_codes(record, fields[field], version.gates))
                model.secret_of(version.words[field])->shapes_codes = true;
        }
    }
    for (std::size_t field = 0; field < fields.size(); ++field)
        record.ever_closed[field] |= access.may & ~access.open[field];
    if (record.accesses.empty() || access != record.access) record.accesses.emplace_back(model.tick, access);
    record.access = access;
    record.changed = record.forced = false;
}

Visits all_ready(const Model& model) {
    return stranger | those_who(model, [](const Player&) { return true; });
}

void grant_calls(Model& model) {
    for (std::size_t number = model.calls_sent; number < model.calls.size(); ++number) {
        CallRecord& call = model.calls[number];
        if (call.caller != 0) continue;
        call.may_run |= call.target->access.may & ~call.left_out & ~stranger;
        model.secret_of(call.secret)->granted = call.may_run;
    }
}

/// An actor's last tick has no end at which to judge it, so the tick before must agree.
Access access_for(const Record& record, Tick tick) {
    return record.throughout(record.is_alive() ? tick : tick - 1);
}

void decide_call(const Model& model, CallRecord& call) {
    const RpcPlan& plan = plan_of(call.rpc);
    if (call.caller != 0 || !plan.reliable) return;
    const Access access = access_for(*call.target, call.tick);
    const bool by_rank = call.target->type->tiered && plan.farthest() != Tier::background;
    call.must_run =
        call.addressed & access.sure & (by_rank ? access.owner : however_far(model, *call.target, access));
    if (call.about && call.about->is_alive()) call.must_resolve = access_for(*call.about, call.tick).sure;
}

void end(const Model& model, Record& record) {
    if (record.life == Record::Life::dying) record.life = Record::Life::dead;
    if (record.life == Record::Life::tearing) {
        const Access access = record.throughout(record.paced - 1);
        record.heirs = access.sure & however_far(model, record, access);
        record.torn_in = model.levels.size() - 1;
        record.life = Record::Life::torn;
    }
    record.accesses.emplace_back(model.tick, record.access = {.open = record.access.open});
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): as deep as links go
Spot world_spot(const Record& record) {
    const Spot own = spot_in(record.now.words[location_field]);
    return record.attached_to ? world_spot(*record.attached_to) + own : own;
}

Visits however_far(const Model& model, const Record& record, const Access& access) {
    return model.plan.has_background() || !record.type->tiered ? everybody : access.owner;
}

void review(Model& model) {
    const Visits ready = all_ready(model);
    for (Record* const record : model.current) judge(model, *record, ready);
    grant_calls(model);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as links go
void review(Model& model, Record& record) {
    if (Record* const older = record.owner_actor) review(model, *older);
    if (Record* const older = record.attached_to) review(model, *older);
    judge(model, record, all_ready(model));
    grant_calls(model);
}

void mark_sent(Model& model) {
    for (; model.calls_sent < model.calls.size(); ++model.calls_sent)
        decide_call(model, model.calls[model.calls_sent]);
    for (Player& player : model.players) player.travelling = false;
    drop_departed(model);
}

void drop_departed(Model& model) {
    std::erase_if(model.current, [&](Record* record) {
        if (!record->is_alive()) end(model, *record);
        return !record->is_alive();
    });
}

}  // namespace throng::bench::soak
