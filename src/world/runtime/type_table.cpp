#include "world/runtime/type.hpp"

namespace throng::detail {
namespace {

using runtime::Object;

template <class... Before>
void add_hook(TypeTable& table, Hook hook, const std::function<void(Object&, Before...)>& function) {
    const auto run = [](const void* erased, World& world, Handle handle,
                        [[maybe_unused]] std::uint8_t before) {
        if (Object* const object = object_of(world, handle))
            (*static_cast<const std::function<void(Object&, Before...)>*>(erased))(
                *object, static_cast<Before>(before)...);
    };
    if (function) table.hooks[static_cast<std::size_t>(hook)].push_back({run, &function});
}

template <class Reply, class Argument>
Thunk<Reply, World&, Handle, Argument> query(const std::function<Reply(const Object&, Argument)>& function) {
    if (!function) return {};
    const auto run = [](const void* erased, World& world, Handle handle, Argument argument) {
        return (*static_cast<const std::function<Reply(const Object&, Argument)>*>(erased))(
            *object_of(world, handle), argument);
    };
    return {run, &function};
}

void run_step(const void* step, World& world, Handle handle, Step time) {
    if (Object* const object = object_of(world, handle))
        static_cast<const runtime::EachTick*>(step)->run(*object, time);
}

/// As `StructCodec` declares a struct's fields.
void input_lanes(const void* erased, LaneList& list) {
    const auto& type = *static_cast<const RuntimeType*>(erased);
    for (std::size_t part = 0; part < type.input.size(); ++part) {
        for (const char letter : type.description.input->parts[part].name) list.depends_on(letter);
        type.input[part]->lanes(list);
    }
}

bool run_input(const void* erased, LaneValues lanes, World& world, Handle handle, Step step) {
    const auto& type = *static_cast<const RuntimeType*>(erased);
    LaneReader in{lanes, &world};
    runtime::List input;
    for (const ValueCodecPtr& codec : type.input) input.push_back(codec->read(in));
    if (in.rejected()) return false;
    if (Object* const object = object_of(world, handle)) type.description.input->run(*object, input, step);
    return true;
}

InputStepTable input_step_of(const RuntimeType& type) {
    InputStepTable table{type_key<RuntimeInput>, {&input_lanes, &type}, {&run_input, &type}};
    table.neutral.resize(type.input_lane_count);
    LaneWriter out{table.neutral};
    for (std::size_t i = 0; i < type.input.size(); ++i) {
        const runtime::Parameter& part = type.description.input->parts[i];
        const Habit unless_one_shot = part.kept ? Habit::kept : Habit::plain;
        type.input[i]->encode(zero_of(part.kind), out);
        table.habits.resize(out.written(), part.one_shot ? Habit::one_shot : unless_one_shot);
    }
    return table;
}

HitShape ask_shape(const void* function, World& world, Handle handle) {
    const auto& shape = *static_cast<const std::function<HitShape(const Object&)>*>(function);
    return shape ? shape(*object_of(world, handle)) : HitShape{};
}

void add_behaviour(const RuntimeType& type, TypeTable& table) {
    const runtime::Description& description = type.description;
    for (const runtime::EachTick& step : description.steps)
        table.steps.push_back({{&run_step, &step}, step.simulated});
    if (description.input) table.input_step = input_step_of(type);
    for (const auto& shape : description.hit_shapes) table.hit_shapes.push_back({&ask_shape, &shape});
    add_hook(table, Hook::spawned, description.when_spawned);
    add_hook(table, Hook::destroyed, description.when_destroyed);
    add_hook(table, Hook::owner_changes, description.when_owner_changes);
    add_hook(table, Hook::tier_changes, description.when_tier_changes);
    add_hook(table, Hook::role_changes, description.when_role_changes);
    table.filter = query(description.relevant_if);
    table.line_of_sight = query(description.line_of_sight);
    table.orient = query(description.orients_attached);
}

void* itself(void* object) {
    return object;
}

}  // namespace

TypeTable lower(const RuntimeType& type) {
    TypeTable table{.name = type.description.name,
                    .key = &type,
                    .object = {.size = sizeof(Object),
                               .alignment = alignof(Object),
                               .construct = &RuntimeAccess::construct,
                               .destruct = [](void* object) { static_cast<Object*>(object)->~Object(); }},
                    .options = type.description.options,
                    .parts = {{&type, &itself, &RuntimeAccess::bind}, {type_key<Object>, &itself}},
                    .keep_alive = type.shared_from_this()};
    for (const RuntimeField& field : type.fields) lower_field(field, table);
    for (const RuntimeCall& call : type.calls) table.calls.push_back(lower_call(call));
    add_behaviour(type, table);
    return table;
}

}  // namespace throng::detail
