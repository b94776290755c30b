// The parts of lowering a description that need no template.

#include <throng/world/detail/part_spec.hpp>

namespace throng::detail {

void add_options(TypeTable& type, const ActorOptions& options) {
    const auto lay = [&](auto... members) {
        constexpr ActorOptions defaults;
        ((options.*members != defaults.*members ? void(type.options.*members = options.*members) : void()),
         ...);
    };
    lay(&ActorOptions::remote_role, &ActorOptions::relevancy, &ActorOptions::cull_distance,
        &ActorOptions::update_rate, &ActorOptions::priority, &ActorOptions::dormant, &ActorOptions::temporary,
        &ActorOptions::life_span, &ActorOptions::replicate_links, &ActorOptions::predicted);
}

void finish_component(TypeTable& type, std::string_view name, ComponentStart start) {
    const std::string prefix = std::string{name} + '.';
    for (FieldTable& field : std::span{type.fields}.subspan(start.field)) {
        field.name.insert(0, prefix);
        if (field.part == 0) field.part = static_cast<std::uint32_t>(start.part);
    }
    for (CallTable& call : std::span{type.calls}.subspan(start.call)) {
        call.name.insert(0, prefix);
        if (call.part == 0) call.part = static_cast<std::uint32_t>(start.part);
    }
}

}  // namespace throng::detail
