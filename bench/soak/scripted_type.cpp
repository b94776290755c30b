#include <throng/base/check.hpp>

#include "bench/soak/binding.hpp"
#include "bench/soak/scripted_values.hpp"

namespace throng::bench::soak {
namespace {

using runtime::Kind;
using runtime::List;
using runtime::Object;
using runtime::Value;

Quantize format_of(Tier tier) {
    return quantize(-world_edge, world_edge, step_of_tier[static_cast<std::size_t>(tier)]);
}

void set_form(runtime::Field& field, const FieldPlan& plan) {
    field.kind = plan.form == Form::reference ? Kind::handle : Kind::integer;
    if (plan.form == Form::small) field.format = range(0, 255);
    if (plan.form == Form::text) {
        field.kind = Kind::bytes;
        field.format = max_length(plan.repeats * 8);
    }
    if (plan.is_collection()) {
        field.container = plan.form == Form::list ? runtime::Container::list : runtime::Container::map;
        field.max_items = most_items;
    }
    if (plan.form == Form::map) field.keys = {.kind = Kind::integer, .format = range(0, most_items)};
    if (plan.form != Form::location) return;
    field.kind = Kind::vector2;
    field.location = true;
    field.format = format_of(Tier::foreground);
    if (plan.tier == Tier::foreground) return;
    field.midground = format_of(Tier::midground);
    field.background = format_of(Tier::background);
}

struct Sources {
    explicit Sources(const GatesOf& gates_of)
        : team([=](const Object& actor) { return gates_of(actor.handle()).team; }),
          players([=](const Object& actor) {
              const Gates gates = gates_of(actor.handle());
              return std::vector<PlayerId>{gates.players.begin(), gates.players.end()};
          }),
          guided([=](const Object& actor) { return gates_of(actor.handle()).guided; }) {}

    runtime::Source<Team> team;
    runtime::Source<std::vector<PlayerId>> players;
    runtime::Source<bool> guided;
};

void set_conditions(runtime::Field& field, const FieldPlan& plan, const Sources& sources) {
    field.owner_only = plan.owner_only;
    field.skip_owner = plan.skip_owner;
    field.initial_only = plan.initial_only;
    field.simulated_only = plan.simulated_only;
    field.autonomous_only = plan.autonomous_only;
    if (plan.team_only) field.team_only = sources.team;
    if (plan.only_for) field.only_for = sources.players;
    if (plan.only_while) field.only_while = sources.guided;
}

Word item_at(const Object& actor, std::size_t field, const Value& key) {
    if (const List* const list = actor.list(field)) {
        const Word index = word_in(key);
        return index < list->size() ? word_in((*list)[index]) : garbled;
    }
    const auto found = actor.map(field)->find(key);
    return found != actor.map(field)->end() ? word_in(found->second) : garbled;
}

void set_item_callbacks(runtime::Field& field, std::size_t index) {
    field.on_added = [=](Object& actor, const Value& key) {
        side_of(actor).item_changed(actor.handle(), index, 0, item_at(actor, index, key));
    };
    field.on_changed = [=](Object& actor, const Value& key, const Value& before) {
        side_of(actor).item_changed(actor.handle(), index, word_in(before), item_at(actor, index, key));
    };
    field.on_removed = [=](Object& actor, const Value& /*key*/, const Value& last) {
        side_of(actor).item_changed(actor.handle(), index, word_in(last), 0);
    };
}

void set_callbacks(runtime::Field& field, const FieldPlan& plan, std::size_t index) {
    if (plan.notifies && plan.is_collection()) return set_item_callbacks(field, index);
    if (plan.notifies) {
        (index % 3 == 2 ? field.notify_always : field.notify) = [=](Object& actor, const Value& /*before*/) {
            side_of(actor).notified(actor.handle(), index);
        };
    }
    if (!plan.owner_writes) return;
    field.owner_writes = true;
    field.check = [=](Object& actor, Value& proposed) {
        Word word = word_in(proposed);
        const bool accepted = side_of(actor).vet_write(actor.handle(), index, word);
        proposed = static_cast<std::int64_t>(word);
        return accepted;
    };
}

runtime::Parameter number_parameter(std::string name = {}) {
    return {.kind = Kind::integer, .format = range(0, 0xffffffff), .name = std::move(name)};
}

runtime::Call describe_call(Rpc rpc) {
    const RpcPlan& plan = plan_of(rpc);
    constexpr std::array kinds{runtime::Rpc::client, runtime::Rpc::multicast, runtime::Rpc::server};
    runtime::Call call{.name = plan.name,
                       .kind = kinds[static_cast<std::size_t>(plan.way)],
                       .args = {number_parameter(), {.kind = Kind::handle}, {.kind = Kind::integer}},
                       .reliable = plan.reliable,
                       .per_second = rpc == Rpc::limited ? limited_per_second : 0,
                       .reach = plan.reach};
    if (rpc == Rpc::query) call.returns = number_parameter();
    if (rpc == Rpc::malformed) call.args[2].format = range(0, 2);
    call.run = [=](Object& actor, Caller caller, const List& arguments) -> Value {
        const Note note{static_cast<std::uint32_t>(word_in(arguments[0])), handle_in(word_in(arguments[1])),
                        word_in(arguments[2])};
        side_of(actor).called(actor.handle(), rpc, caller, note);
        return std::int64_t{answer_to(note.number)};
    };
    return call;
}

void add_steps(runtime::Description& type, const TypePlan& plan) {
    for (const bool on_simulated : {false, true}) {
        const auto run = [=](Object& actor, Step) { side_of(actor).stepped(actor.handle(), on_simulated); };
        if (plan.steps) type.steps.push_back({run, on_simulated});
    }
    if (!plan.takes_input) return;
    type.input = {{number_parameter("number")}, [](Object& actor, const List& input, Step step) {
                      side_of(actor).took_input(actor.handle(), static_cast<std::uint32_t>(word_in(input[0])),
                                                step);
                  }};
}

void add_hooks(runtime::Description& type) {
    type.when_spawned = [](Object& actor) { side_of(actor).spawned(actor.handle()); };
    type.when_destroyed = [](Object& actor) { side_of(actor).destroyed(actor.handle()); };
    type.when_owner_changes = [](Object& actor) { side_of(actor).owner_changed(actor.handle()); };
    type.when_tier_changes = [](Object& actor, Tier) { side_of(actor).tier_changed(actor.handle()); };
    type.when_role_changes = [](Object& actor, Role) { side_of(actor).role_changed(actor.handle()); };
}

void add_filters(runtime::Description& type, const TypePlan& plan, const GatesOf& gates_of) {
    if (plan.filters)
        type.relevant_if = [=](const Object& actor, PlayerId to) {
            return gates_of(actor.handle()).admits(to);
        };
    if (!plan.has_sight) return;
    type.line_of_sight = [=](const Object& actor, Point eye) {
        return gates_of(actor.handle()).is_seen_from(eye);
    };
}

}  // namespace

runtime::Type define_scripted(const TypePlan& plan, const GatesOf& gates_of) {
    runtime::Description description{.name = plan.name, .options = plan.options};
    const Sources sources{gates_of};
    for (std::size_t index = 0; index < plan.fields.size(); ++index) {
        runtime::Field field{.name = "field" + std::to_string(index), .tier = plan.fields[index].tier};
        set_form(field, plan.fields[index]);
        set_conditions(field, plan.fields[index], sources);
        set_callbacks(field, plan.fields[index], index);
        description.fields.push_back(std::move(field));
    }
    for (std::size_t rpc = 0; rpc < rpc_plans.size(); ++rpc)
        description.calls.push_back(describe_call(static_cast<Rpc>(rpc)));
    add_steps(description, plan);
    add_hooks(description);
    add_filters(description, plan, gates_of);
    return must(runtime::define(std::move(description)));
}

}  // namespace throng::bench::soak
