#include "bench/race/agreement.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <throng/world/shown.hpp>

#include "bench/race/actors.hpp"

namespace throng::bench::race {
namespace {

using Disagreement = std::optional<std::string>;

Disagreement compare_bodies(const Body& truth, const Body& copy) {
    const Tier tier = copy.world().tier(copy.handle());
    const double tolerance = tier == Tier::background ? coarse.step / 2 : 0;
    if (std::abs(copy.place.x - truth.place.x) > tolerance || copy.place.y != truth.place.y)
        return fmt::format("is at {}, {} and not {}, {}", copy.place.x, copy.place.y, truth.place.x,
                           truth.place.y);
    if (const Place drawn = shown<&Body::place>(copy); drawn != copy.place)
        return fmt::format("is shown at {}, {} and not {}, {}", drawn.x, drawn.y, copy.place.x, copy.place.y);
    if (tier == Tier::foreground && copy.speed != truth.speed) return "has another speed";
    return {};
}

Disagreement compare_runners(const Runner& truth, const Runner& copy, bool steered) {
    World& world = copy.world();
    if ((std::ranges::count(world.all_possessed(), copy.handle()) == 1) != steered)
        return "has another possessor";
    if (world.is_predicted(copy.handle()) != steered) return steered ? "is not predicted" : "is predicted";
    if (world.tier(copy.handle()) != Tier::foreground) return {};
    if (std::abs(copy.bruise - truth.bruise) > fine.step / 2 || shown<&Runner::bruise>(copy) != copy.bruise)
        return "has or shows another bruise";
    return {};
}

Disagreement compare(const Ledger& ledger, const Body& truth, World& client, Seat seat) {
    const Handle actor = truth.handle();
    if (!client.contains(actor)) return "is missing";
    if (Disagreement found = compare_bodies(truth, *client.get<Body>(actor))) return found;
    if (const Ref<Runner> runner = truth.world().get<Runner>(actor))
        return compare_runners(*runner, *client.get<Runner>(actor),
                               ledger.careers.at(actor).is_possessed_by(seat));
    if (client.is_predicted(actor) != (client.tier(actor) == Tier::foreground))
        return "is predicted outside the foreground, or not inside it";
    return {};
}

}  // namespace

Disagreement find_disagreement(const Ledger& ledger, World& server, World& client, Seat seat) {
    if (client.count<Shot>() != 0) return "has a shot left over";
    if (client.count<Body>() > server.count<Body>()) return "has a runner left over";
    Disagreement first;
    server.each<Body>([&](const Body& truth) {
        if (const Disagreement found = first ? std::nullopt : compare(ledger, truth, client, seat))
            first = fmt::format("has an {} that {}", name_of(truth.handle()), *found);
    });
    return first;
}

}  // namespace throng::bench::race
