// The parts of lowering a description that need no template.

#include <throng/world/detail/part_spec.hpp>

#include "world/type_table.hpp"

namespace throng::detail {

std::vector<TypeTable> tables_of(std::initializer_list<Lowering> types) {
    std::vector<TypeTable> tables;
    for (const Lowering fill : types) fill(tables.emplace_back());
    return tables;
}

void name_type(TypeTable& type, std::string_view name, TypeKey key, const ObjectTable& object) {
    type.name = name;
    type.key = key;
    type.object = object;
}

void add(TypeTable& type, const ActorOptions& options) {
    const auto lay = [&](auto... members) {
        constexpr ActorOptions defaults;
        ((options.*members != defaults.*members ? void(type.options.*members = options.*members) : void()),
         ...);
    };
    lay(&ActorOptions::remote_role, &ActorOptions::relevancy, &ActorOptions::cull_distance,
        &ActorOptions::update_rate, &ActorOptions::priority, &ActorOptions::dormant, &ActorOptions::temporary,
        &ActorOptions::life_span, &ActorOptions::replicate_links, &ActorOptions::predicted);
}

void add(TypeTable& type, const PartTable& part) {
    type.parts.push_back(part);
}

void add(TypeTable& type, const FieldTable& field) {
    type.fields.push_back(field);
}

void add(TypeTable& type, const CallTable& call) {
    type.calls.push_back(call);
}

void add(TypeTable& type, const InputStepTable& step) {
    check(type.input_step.input == nullptr, "a description has two steps that take an input: remove one");
    type.input_step = step;
}

void add(TypeTable& type, const StepTable& step) {
    type.steps.push_back(step);
}

void add(TypeTable& type, Hook hook, HookThunk run) {
    type.hooks[static_cast<std::size_t>(hook)].push_back(run);
}

void add(TypeTable& type, HitShapeThunk shape) {
    type.hit_shapes.push_back(shape);
}

void add(TypeTable& type, FilterThunk filter) {
    type.filter = filter;
}

void add(TypeTable& type, SightThunk line_of_sight) {
    type.line_of_sight = line_of_sight;
}

void add(TypeTable& type, OrientThunk orient) {
    type.orient = orient;
}

TableSizes sizes_of(const TypeTable& type) {
    return {static_cast<std::uint32_t>(type.parts.size()), static_cast<std::uint32_t>(type.fields.size()),
            static_cast<std::uint32_t>(type.calls.size())};
}

void finish_component(TypeTable& type, std::string_view name, TableSizes before) {
    const std::string prefix = std::string{name} + '.';
    for (FieldTable& field : std::span{type.fields}.subspan(before.fields)) {
        field.name.insert(0, prefix);
        if (field.part == 0) field.part = before.parts;
    }
    for (CallTable& call : std::span{type.calls}.subspan(before.calls)) {
        call.name.insert(0, prefix);
        if (call.part == 0) call.part = before.parts;
    }
}

}  // namespace throng::detail
