#pragma once

#include <string>
#include <throng/session/server.hpp>

#include "bench/soak/dice.hpp"

namespace throng::bench::soak {

enum class Form : std::uint8_t {
    secret,     ///< A canary.
    text,       ///< Bytes that repeat a canary.
    list,       ///< Of canaries.
    map,        ///< From small numbers to canaries.
    small,      ///< 0 to 255.
    location,   ///< A `Spot`.
    reference,  ///< A `Handle`.
    event       ///< Each payload is the number of firings so far.
};

inline constexpr std::uint32_t most_items = 12;

struct FieldPlan {
    Form form = Form::secret;
    /// The farthest that carries it.
    Tier tier = Tier::foreground;
    bool notifies = false;
    bool owner_only = false;
    bool skip_owner = false;
    bool initial_only = false;
    bool simulated_only = false;
    bool autonomous_only = false;
    bool team_only = false;
    bool only_for = false;
    bool only_while = false;
    bool owner_writes = false;
    /// The most canaries in a text.
    std::uint32_t repeats = 3;

    bool is_collection() const { return form == Form::list || form == Form::map; }
    bool is_canary() const { return form == Form::secret || form == Form::text; }
};

/// Every type starts with a canary that all who hold the actor get, and then its location if it has one.
inline constexpr std::size_t seal_field = 0;
inline constexpr std::size_t location_field = 1;

enum class Origin : std::uint8_t { scripted, pawn, crate };

struct TypePlan {
    std::string name;
    Origin origin = Origin::scripted;
    std::vector<FieldPlan> fields;
    ActorOptions options;
    bool located = false;
    bool tiered = false;
    bool filters = false;
    bool has_sight = false;
    bool steps = false;
    bool takes_input = false;
    /// Its share of the population.
    int weight = 1;
};

/// All that a seed decides before the game starts.
struct Plan {
    std::vector<TypePlan> types;
    ServerOptions server;
    int seats = 4;
    bool listen = false;
    bool levels = false;
    /// Only the first seat has faults, so that nothing but its own packets can change its fate. The seed can
    /// then be played again with other values for all that is hidden from that seat.
    bool twin = false;

    bool has_background() const { return server.tiers.background_rate > 0; }
};

Plan draw_plan(Dice& dice);

}  // namespace throng::bench::soak
