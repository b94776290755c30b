#include "timeline/rewind.hpp"

#include "timeline/targets.hpp"
#include "timeline/ticks.hpp"

namespace throng::detail {
namespace {

/// About how many ticks a client's view is behind its newest sample.
constexpr Tick usual_view_delay = 3;
/// The history holds no more than this beyond the limit, however slow a tier is.
constexpr Duration longest_tier_allowance = 2s;

/// The farthest that rounding to a tier's precision can have moved an actor.
double margin_in(const TypeInfo& type, Tier tier) {
    return type.location->field->tiers[static_cast<std::size_t>(tier)].step * std::sqrt(3.0) / 2;
}

/// An honest client's input waits no longer, and one that is sent earlier gains nothing by it.
Tick longest_wait(Duration tick_length) {
    return std::max<Tick>(4, whole_ticks_in(130ms, tick_length));
}

Tier farthest_tier(const TypeInfo& type) {
    return type.tiered ? Tier::background : Tier::foreground;
}

ShapeHistory::Moment moment_at(double time, Tick period, std::uint32_t phase) {
    const Tick tick = view_time_at(time).tick;
    const Tick before = ticks_before(tick, (tick + phase) % period);
    return {time, before, before + period};
}

}  // namespace

Rewind::Rewind(WorldState& world, const Snapshot& snapshot, const TierPlan& plan, Duration limit)
    : world_(world), snapshot_(snapshot), plan_(plan), limit_(ticks_in(limit, world.tick_length)) {
    for (Pool& pool : world.actors.pools()) {
        const TypeInfo& type = pool.type();
        const Tick of_tiers =
            std::max({plan.foreground_period, plan.midground_period, plan.background_period});
        // Any actor's rate can be lowered later, so each type has room for a slow one.
        const Tick longest = std::max(type.tiered ? of_tiers : 1, whole_ticks_in(250ms, world.tick_length));
        const Tick allowance =
            std::min(3 * longest, whole_ticks_in(longest_tier_allowance, world.tick_length) + 2);
        histories_.emplace_back(
            pool, type.table.hit_shapes.empty()
                      ? 0
                      : static_cast<Tick>(limit_) + longest_wait(world.tick_length) + allowance + 2);
    }
}

void Rewind::record() {
    const WorldState::Frozen frozen{world_};
    recorded_ = world_.tick;
    for (const TypeInfo& type : world_.catalog.types) {
        if (!type.table.hit_shapes.empty()) histories_[type.index].record(world_);
    }
}

std::optional<Hit> Rewind::trace(const Ray& ray) {
    HitTest test{ray};
    if (!test.is_sound()) return std::nullopt;
    for_each_target(world_, ray, [&](FoundActor actor) {
        const ShapeHistory& history = histories_[actor.type().index];
        if (history.born(actor.place) && history.may_be_hit(actor.place, test, 0))
            history.test(actor.place, moment_at(recorded_, 1, 0), 0, test);
    });
    return test.nearest();
}

/// The earliest moment, before a tier's intervals.
double Rewind::limit_of(const Claim& claim) const {
    return world_.tick - limit_ - std::min(claim.waited, longest_wait(world_.tick_length));
}

bool Rewind::reaches(const Claim& claim) const {
    return claim.views.others <= recorded_ && claim.views.others >= limit_of(claim) - 2;
}

std::optional<Hit> Rewind::trace(const Ray& ray, const Viewer& viewer, const Claim& claim) {
    HitTest test{ray};
    if (!test.is_sound()) return std::nullopt;
    for_each_target(world_, ray, [&](FoundActor actor) {
        const TypeInfo& type = actor.type();
        const ShapeHistory& history = histories_[type.index];
        if (!history.born(actor.place) ||
            !history.may_be_hit(actor.place, test, margin_in(type, farthest_tier(type))))
            return;
        const std::optional<Sighting> sighting = sighting_of(viewer, actor);
        if (!sighting) return;
        const bool is_predicted =
            (type.table.options.predicted && sighting->tier == Tier::foreground) ||
            (!type.predicted_fields.empty() && world_.ownership.possesses(viewer.player, actor.handle()));
        const double view = is_predicted ? claim.views.predicted : claim.views.others;
        test_as_seen(actor, *sighting, std::min<double>(view, recorded_), limit_of(claim), test);
    });
    return test.nearest();
}

Tick Rewind::period_of(Tier tier) const {
    if (tier == Tier::foreground) return plan_.foreground_period;
    return tier == Tier::midground ? plan_.midground_period : std::max<Tick>(plan_.background_period, 1);
}

/// Nothing if the client does not hold the actor.
std::optional<Rewind::Sighting> Rewind::sighting_of(const Viewer& viewer, FoundActor actor) const {
    const TypeInfo& type = actor.type();
    if (!snapshot_.history(type.layout(Detail::foreground)).holds(actor.handle()) ||
        actor.record().remote_role == Role::none)
        return std::nullopt;
    if (actor.record().owner == viewer.player) return Sighting{};
    if (!actor.pool->exposures[actor.place].is_shared() && !viewer.presence.holds(actor.handle()))
        return std::nullopt;
    if (!type.tiered) return Sighting{};
    for (const auto& [band, tier] :
         {std::pair{Band::foreground, Tier::foreground}, {Band::midground, Tier::midground}}) {
        if (const auto position =
                viewer.view.find(snapshot_.history(layout_in(type, band)), band, actor.place)) {
            return Sighting{tier, period_of(tier), viewer.phase_of(position->block),
                            viewer.view.slots(position->block)[position->slot].since};
        }
    }
    return far_sighting_of(viewer, actor);
}

std::optional<Rewind::Sighting> Rewind::far_sighting_of(const Viewer& viewer, FoundActor actor) const {
    Sighting sighting{Tier::background, std::max<Tick>(snapshot_.background_period(), 1)};
    if (const auto* const listed = viewer.presence.entries.find(actor.handle().index);
        listed && listed->far) {
        sighting.phase = viewer.phase_of(listed->far->block);
    } else if (snapshot_.is_paged(actor.type())) {
        sighting.phase = snapshot_.page_id(actor.type(), actor.place);
    } else if (!actor.record().pristine) {
        return std::nullopt;
    }
    return sighting;
}

void Rewind::test_as_seen(FoundActor actor, const Sighting& sighting, double view, double limit,
                          HitTest& test) const {
    const TypeInfo& type = actor.type();
    const ShapeHistory& history = histories_[type.index];
    if (history.born(actor.place) > view + usual_view_delay) return;
    const Tick own_period =
        sighting.tier == Tier::background ? 1 : std::min(actor.record().period, Mark::max_period);
    const auto test_with = [&](double lag, Tier tier) {
        const Tick interval = std::max(sighting.period, type.tiered ? period_of(tier) : 1) + own_period - 1;
        const double time = std::max(view - lag - (own_period - 1), limit - 2 * interval);
        const auto moment = own_period > sighting.period ? moment_at(time, own_period, 0)
                                                         : moment_at(time, sighting.period, sighting.phase);
        history.test(actor.place, moment, margin_in(type, tier), test);
    };
    const double lag = (sighting.tier == Tier::background ? period_of(sighting.tier) : sighting.period) - 1;
    test_with(lag, sighting.tier);
    if (sighting.since == 0) return;
    // The server does not keep which tier it came from, so while the client may be blending, both count.
    const Tier other_than_far = sighting.tier == Tier::foreground ? Tier::midground : Tier::foreground;
    for (const Tier former : {other_than_far, Tier::background}) {
        const double blended =
            blended_lag(period_of(former) - 1, lag, view + usual_view_delay - 1 - sighting.since);
        if (blended != lag && (former != Tier::background || sighting.tier == Tier::midground))
            test_with(blended, std::max(former, sighting.tier));
    }
}

}  // namespace throng::detail
