#include "bench/soak/plan.hpp"

#include "bench/soak/binding.hpp"

namespace throng::bench::soak {
namespace {

using namespace std::chrono_literals;

void draw_audience(Dice& dice, FieldPlan& field) {
    switch (dice.below(9)) {
        case 0: field.owner_only = true; break;
        case 1: field.skip_owner = true; break;
        case 2: field.simulated_only = true; break;
        case 3: field.autonomous_only = true; break;
        case 4: field.team_only = true; break;
        case 5: field.only_for = true; break;
        case 6: field.only_while = true; break;
        default:
            field.only_while = dice.one_in(2);
            field.team_only = dice.one_in(2);
            field.skip_owner = dice.one_in(2);
    }
}

FieldPlan draw_field(Dice& dice, bool tiered, bool plain) {
    FieldPlan field{.form = dice.any_of({Form::secret, Form::secret, Form::secret, Form::secret, Form::small,
                                         Form::small, Form::reference, Form::text, Form::list, Form::map}),
                    .notifies = dice.one_in(2)};
    if (plain && field.is_collection()) field.form = Form::small;
    if (field.form == Form::secret && dice.one_in(5)) {
        field.owner_writes = true;
        field.owner_only = dice.one_in(3);
    } else if (plain) {
        field.owner_only = dice.one_in(4);
        field.only_while = dice.one_in(4);
    } else if (!dice.one_in(3)) {
        draw_audience(dice, field);
    }
    const bool comes_again = field.only_while || field.simulated_only || field.autonomous_only;
    field.initial_only = field.form == Form::secret && !comes_again && !field.owner_writes && dice.one_in(4);
    if (tiered && !field.owner_only && !field.autonomous_only)
        field.tier = dice.any_of({Tier::foreground, Tier::midground, Tier::background});
    return field;
}

ActorOptions draw_options(Dice& dice, bool located) {
    ActorOptions options{.replicate_links = dice.one_in(2)};
    if (dice.one_in(4)) options.remote_role = Role::dumb_proxy;
    if (dice.one_in(4))
        options.relevancy = dice.any_of({Relevancy::always, Relevancy::owner_only, Relevancy::with_owner});
    if (located && options.relevancy == Relevancy::usual && dice.one_in(4)) options.cull_distance = 30.5F;
    if (dice.one_in(6)) options.update_rate = dice.any_of({3.0, 10.0});
    if (dice.one_in(6)) options.priority = dice.any_of({0.25F, 4.0F});
    options.dormant = dice.one_in(8);
    return options;
}

/// A plain type has nothing that would keep its actors out of the pages.
TypePlan draw_type(Dice& dice, std::string name, bool tiered, bool plain) {
    TypePlan type{.name = std::move(name), .located = tiered || dice.one_in(2), .tiered = tiered};
    const Tier farthest = tiered ? Tier::background : Tier::foreground;
    type.fields.push_back({.tier = farthest, .notifies = dice.one_in(2)});
    if (type.located) type.fields.push_back({.form = Form::location, .tier = farthest});
    for (int count = dice.integer(1, plain ? 4 : 6); count > 0; --count)
        type.fields.push_back(draw_field(dice, tiered, plain));
    type.options = plain ? ActorOptions{.replicate_links = dice.one_in(3)} : draw_options(dice, type.located);
    type.filters = !plain && dice.one_in(4);
    type.has_sight = !plain && type.located && dice.one_in(4);
    type.steps = !plain && dice.one_in(3);
    type.takes_input = type.located && dice.one_in(3);
    type.weight = tiered ? dice.integer(20, 40) : dice.integer(8, 16);
    return type;
}

/// Its updates are too large for a packet.
TypePlan draw_bulky_type(Dice& dice) {
    const bool tiered = dice.one_in(2);
    TypePlan type = draw_type(dice, "Bulky", tiered, dice.one_in(2));
    type.fields.push_back({.form = Form::text, .repeats = 170});
    type.weight = 2;
    return type;
}

std::vector<TypePlan> draw_types(Dice& dice) {
    std::vector<TypePlan> types{draw_type(dice, "Crowd", true, true), draw_type(dice, "Prop", false, true),
                                draw_type(dice, "Agent", true, false), draw_type(dice, "Gear", false, false)};
    for (const char* const name : {"Extra", "Spare"}) {
        if (dice.one_in(2)) types.push_back(draw_type(dice, name, dice.one_in(2), false));
    }
    if (dice.one_in(4)) types.push_back(draw_bulky_type(dice));
    for (const Origin origin : {Origin::pawn, Origin::crate}) {
        if (!dice.one_in(3)) types.push_back(plan_of_compiled(origin));
    }
    return types;
}

TierOptions draw_tiers(Dice& dice) {
    return {.foreground_size = dice.any_of({3U, 6U, 12U}),
            .midground_size = dice.any_of({0U, 8U, 8U, 16U, 16U, 30U}),
            .foreground_rate = dice.any_of({30.0, 30.0, 30.0, 15.0}),
            .midground_rate = dice.any_of({10.0, 10.0, 6.0}),
            .background_rate = dice.any_of({2.0, 2.0, 2.0, 3.0, 0.0})};
}

}  // namespace

Plan draw_plan(Dice& dice) {
    Plan plan{.types = draw_types(dice),
              .server = {.bits_per_second = dice.any_of({250'000U, 1'000'000U, 1'000'000U}),
                         .timeout = dice.any_of({2s, 4s}),
                         .tiers = draw_tiers(dice),
                         .max_spectators = 32,
                         .resume_grace = dice.any_of({0s, 3s, 3s})},
              .seats = dice.any_of({4, 4, 5}),
              .listen = dice.one_in(3),
              .levels = dice.one_in(2),
              .twin = dice.one_in(5)};
    if (plan.twin) {
        // A cap would let the size of hidden values delay the other seats, and resume tokens are random.
        plan.server.bits_per_second = 0;
        plan.server.resume_grace = 0s;
    }
    return plan;
}

}  // namespace throng::bench::soak
