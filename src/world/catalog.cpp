#include "world/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "world/manifest.hpp"

namespace throng {
namespace detail {
namespace {

constexpr std::size_t max_actor_lanes = 16'384;
constexpr std::size_t max_input_bits = 2'048;

constexpr std::size_t max_collection_bytes = 4U << 20;

constexpr std::string_view too_many_lanes = "has over 64 KB of fields: send the bulk in a list or a call";

void require(bool condition, TypeInfo& type, std::string_view problem) {
    if (!condition && !type.problem) type.problem = problem;
}

void check_names(TypeInfo& info) {
    const TypeTable& type = info.table;
    std::vector<std::string_view> names;
    for (const FieldTable& field : type.fields) names.push_back(field.name);
    for (const CallTable& call : type.calls) {
        if (call.written_field == no_field) names.push_back(call.name);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        require(false, info, fmt::format("has two members named \"{}\": rename one", *twice));
    }
    names.push_back(type.name);
    const auto fits = [](std::string_view name) { return !name.empty() && name.size() <= max_name_bytes; };
    require(std::ranges::all_of(names, fits), info, "has a name that is empty or over 128 bytes");
}

Audiences name_audience(TypeInfo& type, const NamedAudience& audience) {
    const auto position = std::ranges::find(type.audiences, audience) - type.audiences.begin();
    if (position == std::ssize(type.audiences)) type.audiences.push_back(audience);
    require(type.audiences.size() <= max_named_audiences, type,
            "has over 30 different sources for team_only and only_for");
    return first_named_audience << std::min<std::size_t>(position, max_named_audiences - 1);
}

Audiences audiences_of(TypeInfo& type, const FieldConditions& conditions) {
    return (conditions.skip_owner ? not_the_owner : 0) | (conditions.simulated_only ? not_autonomous : 0) |
           (conditions.team ? name_audience(type, {.team = conditions.team}) : 0) |
           (conditions.players ? name_audience(type, {.players = conditions.players}) : 0);
}

bool has_references(std::span<const Lane> lanes) {
    return std::ranges::count(lanes, Lane::Kind::reference, &Lane::kind) > 0;
}

CollectionInfo make_collection(const FieldTable& field, std::uint32_t index) {
    CollectionInfo collection{&field, index};
    if (collection.is_map())
        append_lanes(collection.lanes,
                     [&](LaneList& list) { field.collection.key_lanes(collection.codec(), list); });
    collection.key_width = collection.lanes.size();
    append_lanes(collection.lanes,
                 [&](LaneList& list) { field.collection.value_lanes(collection.codec(), list); });
    collection.watches_refs = (field.notify || field.collection.tell) && has_references(collection.lanes);
    return collection;
}

std::size_t most_bytes_of(const CollectionInfo& collection) {
    return nominal_row_bits(collection.lanes) * collection.table().max_items / 8;
}

std::uint32_t add_event(TypeInfo& type, const FieldTable& field) {
    EventInfo event{&field, static_cast<std::uint32_t>(type.fields.size())};
    for (std::size_t tier = 0; tier < event.lanes.size(); ++tier) {
        if (const void* const codec = field.tiers[tier].codec)
            append_lanes(event.lanes[tier],
                         [&](LaneList& list) { field.event.tiers[tier].lanes(codec, list); });
    }
    if (event.lanes[0].empty()) return FieldInfo::no_event;
    require(event.lanes[0].size() * field.event.burst <= max_actor_lanes, type,
            "has an Event whose burst of payloads is over 64 KB: lower the burst");
    type.events.push_back(std::move(event));
    return static_cast<std::uint32_t>(type.events.size() - 1);
}

/// It stops at the first problem, since a script can describe gigabytes of lanes in a line.
void add_fields(TypeInfo& type) {
    std::size_t lanes = 0;
    std::size_t collection_bytes = 0;
    for (const FieldTable& field : type.table.fields) {
        FieldInfo info{.audiences = audiences_of(type, field.conditions),
                       .collection = static_cast<std::uint32_t>(type.collections.size())};
        if (is_collection_field(field)) {
            type.collections.push_back(
                make_collection(field, static_cast<std::uint32_t>(type.fields.size())));
            collection_bytes += most_bytes_of(type.collections.back());
        } else {
            append_lanes(info.lanes,
                         [&](LaneList& list) { field.tiers[0].lanes(field.tiers[0].codec, list); });
        }
        if (field.event.burst != 0) info.event = add_event(type, field);
        info.watches_refs = field.notify && has_references(info.lanes);
        type.has_owner_fields |= is_for_owner(field) || (info.audiences & owner_audiences) != 0;
        lanes += info.lanes.size();
        type.fields.push_back(std::move(info));
        // Each field is in some layout, so beyond this one of them is sure to be too wide.
        require(lanes <= detail_count * max_actor_lanes, type, too_many_lanes);
        require(collection_bytes <= max_collection_bytes, type,
                "has lists and maps that can hold over 4 MB: lower max_items, or split the actor");
        if (type.problem) return;
    }
}

void add_layouts(TypeInfo& type) {
    for (std::size_t i = 0; i < detail_count; ++i) {
        type.layouts[i] = make_layout(type, static_cast<Detail>(i));
        require(type.layouts[i].head <= max_actor_lanes, type, too_many_lanes);
    }
    for (const FieldSpan& span : type.layout(Detail::foreground).fields) {
        if (!span.field->locate) continue;
        require(!type.location, type, "has two locations: remove one");
        type.location = span;
    }
    type.tiered = type.location && std::ranges::any_of(type.table.fields, &FieldTable::names_tier);
    type.per_viewer = std::ranges::any_of(type.far_layout().fields, [&](const FieldSpan& span) {
        return span.is_collection() || type.fields[span.index].audiences != 0;
    });
}

void check_options(TypeInfo& type) {
    check_member(type.table.options);
    require(type.location || type.table.options.cull_distance == 0, type,
            "has a cull distance, so it needs a field that is its location");
}

void add_calls(TypeInfo& type) {
    for (const CallTable& table : type.table.calls) {
        CallInfo call{&table};
        append_lanes(call.lanes, [&](LaneList& list) { table.lanes(table.codecs, list); });
        if (table.result_lanes)
            append_lanes(call.result_lanes, [&](LaneList& list) { table.result_lanes(table.codecs, list); });
        require(call.result_lanes.size() <= max_actor_lanes, type, "has a call that returns over 64 KB");
        if (table.written_field != no_field)
            type.fields[table.written_field].write_call = static_cast<std::uint32_t>(type.calls.size());
        if (table.per_second > 0) call.clock = type.rate_clocks++;
        type.calls.push_back(std::move(call));
    }
}

void add_input(TypeInfo& type) {
    if (!type.table.input_step.input) return;
    append_lanes(type.input_lanes, type.table.input_step.lanes);
    require(nominal_row_bits(type.input_lanes) + type.input_lanes.size() <= max_input_bits, type,
            "takes an input of over 256 bytes: send the bulk in a call");
    clamp_row(type.input_lanes, type.table.input_step.neutral);
}

void add_blending(TypeInfo& type, std::uint32_t index) {
    const FieldTable& field = type.table.fields[index];
    Blender counter{{}};
    field.blending.blend(field.tiers[0].codec, nullptr, counter);
    require(counter.size() > 0, type,
            fmt::format("has nothing in \"{}\" that can be interpolated", field.name));
    FieldInfo& info = type.fields[index];
    info.first_part = static_cast<std::uint32_t>(type.blend_parts.size());
    info.part_count = static_cast<std::uint32_t>(counter.size());
    type.blend_parts.resize(info.first_part + info.part_count);
    Blender lister{{.declare = type.blend_parts.data() + info.first_part}};
    field.blending.blend(field.tiers[0].codec, nullptr, lister);
    type.interpolated_fields.push_back(index);
}

void add_timing(TypeInfo& type) {
    for (std::uint32_t index = 0; index < type.fields.size(); ++index) {
        if (type.table.fields[index].interpolated) add_blending(type, index);
        if (!type.table.fields[index].predicted) continue;
        type.fields[index].first_predicted_lane = type.predicted_width;
        type.predicted_width += static_cast<std::uint32_t>(type.fields[index].lanes.size());
        type.predicted_fields.push_back(index);
    }
    require(!type.table.options.predicted || !type.predicted_fields.empty(), type,
            "is predicted, so it needs a field that is marked predicted");
    require(type.table.hit_shapes.empty() || type.location, type,
            "has a hit shape, so it needs a field that is its location");
}

void work_out(TypeInfo& type) {
    check_names(type);
    add_fields(type);
    if (type.problem) return;
    add_layouts(type);
    check_options(type);
    add_calls(type);
    add_input(type);
    add_timing(type);
}

}  // namespace

std::optional<std::string> problem_with(const TypeTable& table) {
    TypeInfo type{table};
    work_out(type);
    return type.problem;
}

Catalog::Catalog(std::vector<TypeTable> tables) : types(tables.size()) {
    check(tables.size() <= max_types, "a schema lists at most 1,023 types");
    std::ranges::sort(tables, {}, &TypeTable::name);
    for (std::uint32_t index = 0; index < types.size(); ++index) {
        TypeInfo& type = types[index];
        type.table = std::move(tables[index]);
        type.index = index;
        require(index == 0 || types[index - 1].table.name != type.table.name, type,
                "is in the schema twice, or two types share its name");
        work_out(type);
        if (type.problem) fail_on(type.table, *type.problem);
    }
    manifest = write_manifest(types);
}

const TypeInfo& Catalog::find(TypeKey key) const {
    const auto found = std::ranges::find(types, key, [](const TypeInfo& type) { return type.table.key; });
    check(found != types.end(), "this type is not in the schema: add it to Schema::of<...>()");
    return *found;
}

const PartTable* TypeInfo::find_part(TypeKey key) const {
    const auto found = std::ranges::find(table.parts, key, &PartTable::key);
    return found != table.parts.end() ? &*found : nullptr;
}

void fail_on(const TypeTable& type, std::string_view problem) {
    fail(fmt::format("type \"{}\" {}", type.name, problem).c_str());
}

}  // namespace detail

Schema::Schema(std::vector<detail::TypeTable> types)
    : catalog_(std::make_shared<const detail::Catalog>(std::move(types))) {}

Schema Schema::compiled(std::initializer_list<detail::Lowering> types) {
    return Schema{detail::tables_of(types)};
}

std::uint64_t Schema::hash() const {
    detail::Hash hash;
    hash.add(catalog_->manifest);
    return hash.value();
}

}  // namespace throng
