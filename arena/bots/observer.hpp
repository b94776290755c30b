#pragma once

#include <throng/world/world.hpp>

#include <array>
#include <optional>
#include <vector>

namespace throng::arena {

/// How often the walkers, soldiers or fighters of each tier were refreshed.
class TierRates {
public:
    /// Counts actors that spent `time` in a tier, and how many of them were refreshed in it.
    void add(Tier tier, std::uint64_t actors, Duration time, std::uint64_t refreshed);
    TierRates& operator+=(const TierRates& other);

    /// Updates a second of the mean actor, or NaN if the tier was always empty.
    double hz(Tier tier) const;

private:
    std::array<double, 3> actor_seconds_{};
    std::array<std::uint64_t, 3> updates_{};
};

/// Measures what a client holds, from the moment when it first holds every player and NPC.
class Observer {
public:
    /// Call it whenever the world may have changed: two updates between looks count as one. Joining is not
    /// over until the server has at least `expected_players`.
    void look(World& world, int expected_players, Time now);

    bool has_joined() const { return looked_at_.has_value(); }
    /// The fewest of those held since joining, or the latest number while joining lasts.
    std::size_t actors_min() const { return actors_min_; }
    const TierRates& rates() const { return rates_; }

private:
    struct Sighting {
        Handle actor;
        Tick updated_at;
        Tier tier;
    };

    void count_updates(const World& world, Duration since_last_look);
    void list_actors(World& world, Time now);

    std::vector<Sighting> sightings_;
    std::optional<Time> looked_at_;
    Time listed_at_{};
    std::size_t actors_min_ = 0;
    TierRates rates_;
};

}  // namespace throng::arena
