#include "bench/soak/soak.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "bench/race/race.hpp"
#include "bench/soak/game.hpp"

namespace throng::bench::soak {
namespace {

std::vector<bool> hidden_from_suspects(const Game& game) {
    std::vector<bool> hidden;
    for (const Secret& secret : game.model().secrets)
        hidden.push_back((secret.granted & (game.wiretap().suspects() | stranger)) == 0 &&
                         !secret.shapes_codes);
    return hidden;
}

/// A canary shows only where it is sent whole. This finds a leak in any form: a difference, half a value at
/// the end of a chunk, or a code that was fitted to hidden rows.
std::optional<Violation> compare_with_twin(std::uint64_t seed, const Game& game) {
    Game twin{seed, hidden_from_suspects(game)};
    twin.play();
    if (twin.model().outcome.violation) return twin.model().outcome.violation;
    const std::vector<Wiretap::Packet>& packets = game.wiretap().packets_to_suspects();
    const std::vector<Wiretap::Packet>& others = twin.wiretap().packets_to_suspects();
    if (packets == others) return {};
    const auto differing = std::mismatch(packets.begin(), packets.end(), others.begin(), others.end()).first;
    return Violation{Promise::secrecy, differing == packets.end() ? game.model().tick : differing->tick,
                     "a packet to the first seat changes with values that are hidden from it"};
}

Outcome play_game(std::uint64_t seed) {
    Game game{seed, {}};
    game.play();
    Outcome outcome = game.model().outcome;
    if (outcome.violation || !game.model().plan.twin) return outcome;
    outcome.violation = compare_with_twin(seed, game);
    outcome.tally["checks.twin_packets"] = std::ssize(game.wiretap().packets_to_suspects());
    return outcome;
}

}  // namespace

Outcome run_seed(std::uint64_t seed) {
    Outcome outcome = play_game(seed);
    if (outcome.violation) return outcome;
    Outcome raced = race::run_race(seed);
    outcome.violation = raced.violation;
    outcome.tally.merge(raced.tally);
    return outcome;
}

std::string describe(std::uint64_t seed, const Violation& violation) {
    const std::string broken = violation.promise == Promise::timeline
                                   ? "a rule of the race"
                                   : fmt::format("promise {}", static_cast<int>(violation.promise));
    return fmt::format("seed {} breaks {} at tick {}: {}; replay it with --seeds 1 --first-seed {}", seed,
                       broken, violation.tick, violation.particulars, seed);
}

}  // namespace throng::bench::soak
