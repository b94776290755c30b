#include "world/world_state.hpp"

namespace throng::detail {

// NOLINTNEXTLINE(modernize-pass-by-value): every caller keeps its own
WorldState::WorldState(const Schema& types, Side which)
    : schema(types),
      catalog(Catalog::of(schema)),
      side(which),
      world(*this),
      actors(catalog, side == Side::client) {}

/// All actors read as gone before the first destructor runs, since one may follow a `Ref`.
WorldState::~WorldState() {
    for (Pool& pool : actors.pools()) {
        for (Pool::Place place = 0; !pool.has_user_storage() && place < pool.places(); ++place) {
            if (!is_alive(pool.lives()[place])) continue;
            if (side == Side::server) ownership.set_owner(actors, {&pool, place}, {});
            retire({&pool, place});
        }
    }
    release_retired();
}

void WorldState::bind(FoundActor actor) {
    const std::vector<PartTable>& parts = actor.type().table.parts;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        if (parts[part].bind) parts[part].bind(actor.object(), world, actor.handle(), part);
    }
}

void WorldState::retire(FoundActor actor) {
    actor.pool->retire(actor.place);
    retired_.push_back(actor);
}

void WorldState::touch(FoundActor actor) {
    if (side == Side::client) return;
    actor.pool->schedule.capture_once(actor.place);
    if (std::exchange(actor.record().pristine, false)) reviews.add(actor);
}

void WorldState::review(FoundActor actor) {
    touch(actor);
    if (side == Side::server) reviews.add(actor);
}

void WorldState::run_steps() {
    const Step this_step = step();
    for (Pool& pool : actors.pools()) {
        const std::vector<StepTable>& steps = pool.type().table.steps;
        const std::size_t places = steps.empty() ? 0 : pool.places();
        for (Pool::Place place = 0; place < places; ++place) {
            for (const StepTable& table : steps) {
                if (!is_alive(pool.lives()[place])) break;
                if (side == Side::server ||
                    (!pool.record(place).predicted && runs(pool.record(place).role, table.simulated)))
                    run_callback([&] { table.run(world, pool.handle(place), this_step); });
            }
        }
    }
    while (const auto action = timers.take_due(actors)) run_callback(*action);
}

void WorldState::release_retired() {
    // A destructor may destroy more.
    while (!retired_.empty()) {
        const FoundActor actor = retired_.back();
        retired_.pop_back();
        actor.pool->release(actor.place, tick);
    }
}

bool WorldState::within_rate(FoundActor actor, const CallInfo& call) const {
    if (call.table->per_second <= 0) return true;
    constexpr Duration second = std::chrono::seconds{1};
    const Duration cost{
        static_cast<Duration::rep>(static_cast<double>(second.count()) / call.table->per_second)};
    Time& repaid_at = actor.pool->rate_clock(actor.place, call.clock);
    const Time next = std::max(repaid_at, now) + cost;
    if (next - now > std::max(second, cost)) return false;
    repaid_at = next;
    return true;
}

}  // namespace throng::detail
