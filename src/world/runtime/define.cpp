#include <fmt/core.h>

#include <set>

#include "world/catalog.hpp"
#include "world/runtime/type.hpp"

namespace throng {
namespace detail {
namespace {

Result<> fill(ValueCodecPtr& codec, runtime::Kind kind, const runtime::AnyFormat& format,
              std::string_view of) {
    Result<ValueCodecPtr> made = make_value_codec(kind, format);
    if (!made) return Error{fmt::format("{}{}", of, made.error().message)};
    codec = std::move(*made);
    return {};
}

Result<> fill(std::vector<ValueCodecPtr>& codecs, std::span<const runtime::Parameter> parameters,
              const char* noun) {
    for (const runtime::Parameter& parameter : parameters) {
        const std::string of = fmt::format("in {} {}, ", noun, codecs.size() + 1);
        if (Result<> made = fill(codecs.emplace_back(), parameter.kind, parameter.format, of); !made)
            return made;
    }
    return {};
}

/// A tier without a format of its own has that of the nearer one.
Result<> fill_tiers(RuntimeField& tiers, const runtime::Field& field) {
    const runtime::AnyFormat middle = field.midground.value_or(field.format);
    const std::array formats{field.format, middle, field.background.value_or(middle)};
    const std::array places{"", "in the midground, ", "in the background, "};
    const auto farthest = static_cast<std::size_t>(field.location ? Tier::background : field.tier);
    for (std::size_t tier = 0; tier <= farthest; ++tier) {
        if (Result<> made = fill(tiers[tier].value, field.kind, formats[tier], places[tier]); !made)
            return made;
    }
    return field.keys ? fill(tiers[0].key, field.keys->kind, field.keys->format, "in its keys, ")
                      : Result<>{};
}

Result<> add_field(RuntimeType& type, runtime::Field& field) {
    const RuntimeCoding coding{&field, type.fields.size()};
    type.field_names[field.name] = coding.index;
    if (Result<> made = fill_tiers(type.fields.emplace_back(RuntimeField{coding, coding, coding}), field);
        !made)
        return made;
    if (field.initial == runtime::Value{} || convert_to(field.kind, field.initial)) return {};
    return Error{"initial " + wrong_kind(field.kind, field.initial)};
}

Result<> add_call(RuntimeType& type, const runtime::Call& call) {
    type.call_names[call.name] = type.calls.size();
    RuntimeCall& added = type.calls.emplace_back(RuntimeCall{&call});
    if (Result<> made = fill(added.arguments, call.args, "argument"); !made) return made;
    for (const ValueCodecPtr& codec : added.arguments)
        added.lane_count += codec->blob() ? 0 : lane_count(*codec);
    if (!call.returns) return {};
    return fill(added.result, call.returns->kind, call.returns->format, "in its result, ");
}

Result<> add_codecs(RuntimeType& type) {
    runtime::Description& description = type.description;
    for (runtime::Field& field : description.fields) {
        if (const Result<> added = add_field(type, field); !added)
            return error_in(description, field, added.error().message);
    }
    for (const runtime::Call& call : description.calls) {
        if (const Result<> added = add_call(type, call); !added)
            return error_in(description, call, added.error().message);
    }
    if (!description.input) return {};
    if (const Result<> made = fill(type.input, description.input->parts, "the input's part"); !made)
        return error_in(description, made.error().message);
    for (const ValueCodecPtr& codec : type.input) type.input_lane_count += lane_count(*codec);
    return {};
}

}  // namespace
}  // namespace detail

const runtime::Description& runtime::Type::description() const {
    return data_->description;
}

Result<runtime::Type> runtime::define(Description description) {
    if (const Result<> sound = detail::check_rules(description); !sound) return sound.error();
    const auto type = std::make_shared<detail::RuntimeType>();
    type->description = std::move(description);
    if (const Result<> added = detail::add_codecs(*type); !added) return added.error();
    if (const auto problem = detail::problem_with(detail::lower(*type)))
        return detail::error_in(type->description, "it " + *problem);
    return detail::RuntimeAccess::wrap(*type);
}

Result<Schema> Schema::mix(std::initializer_list<detail::Lowering> compiled,
                           const std::vector<runtime::Type>& others) {
    std::vector<detail::TypeTable> types = detail::tables_of(compiled);
    if (types.size() + others.size() > detail::max_types) return Error{"a schema lists at most 1,023 types"};
    std::set<std::string> names;
    for (const detail::TypeTable& type : types) names.insert(type.name);
    for (const runtime::Type& type : others) {
        if (!names.insert(type.description().name).second)
            return detail::error_in(type.description(),
                                    "it is in the schema twice, or two types share its name");
        types.push_back(detail::lower(detail::RuntimeAccess::data(type)));
    }
    return Schema{std::move(types)};
}

}  // namespace throng
