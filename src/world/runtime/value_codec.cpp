#include "world/runtime/value_codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <throng/wire/geometry.hpp>

namespace throng {
namespace detail {

struct RuntimeVector2 {
    float x, y;
};
struct RuntimeVector3 {
    float x, y, z;
};
struct RuntimeRotation {
    float x, y, z, w;
};

}  // namespace detail

template <>
struct Shape<detail::RuntimeVector2> : VectorShape<&detail::RuntimeVector2::x, &detail::RuntimeVector2::y> {};
template <>
struct Shape<detail::RuntimeVector3>
    : VectorShape<&detail::RuntimeVector3::x, &detail::RuntimeVector3::y, &detail::RuntimeVector3::z> {};
template <>
struct Shape<detail::RuntimeRotation>
    : QuaternionShape<&detail::RuntimeRotation::x, &detail::RuntimeRotation::y, &detail::RuntimeRotation::z,
                      &detail::RuntimeRotation::w> {};

namespace detail {
namespace {

using runtime::Kind;
using runtime::Value;

/// How a `Value` holds the type that a codec takes.
template <class T>
struct Holding {
    static T take(const Value& value) { return std::get<T>(value); }
    static Value give(T native) { return native; }
};
template <std::floating_point T>
struct Holding<T> {
    static T take(const Value& value) {
        const auto* const whole = std::get_if<std::int64_t>(&value);
        return whole ? static_cast<T>(*whole) : static_cast<T>(std::get<double>(value));
    }
    static Value give(T native) { return static_cast<double>(native); }
};
template <>
struct Holding<RuntimeVector2> {
    static RuntimeVector2 take(const Value& value) {
        return {std::get<Point>(value)[0], std::get<Point>(value)[1]};
    }
    static Value give(RuntimeVector2 native) { return Point{native.x, native.y, 0}; }
};
template <>
struct Holding<RuntimeVector3> {
    static RuntimeVector3 take(const Value& value) {
        return std::bit_cast<RuntimeVector3>(std::get<Point>(value));
    }
    static Value give(RuntimeVector3 native) { return std::bit_cast<Point>(native); }
};
template <>
struct Holding<RuntimeRotation> {
    static RuntimeRotation take(const Value& value) {
        return std::bit_cast<RuntimeRotation>(std::get<runtime::Rotation>(value));
    }
    static Value give(RuntimeRotation native) { return std::bit_cast<runtime::Rotation>(native); }
};

template <class T, class F>
class FixedCodec final : public ValueCodec {
public:
    FixedCodec(Kind kind, F format) : kind_(kind), codec_(make_codec<T>(format)) {}

    void lanes(LaneList& list) const override { codec_.lanes(list); }

    void encode(const Value& value, LaneWriter& out) const override {
        if (is_of_kind(value, kind_)) return codec_.encode(Holding<T>::take(value), out);
        out.mark_adjusted();
        codec_.encode(T{}, out);
    }

    void decode(LaneReader& in, Value& value) const override {
        T native{};
        codec_.decode(in, native);
        value = Holding<T>::give(native);
    }

    void blend([[maybe_unused]] Blender& parts, [[maybe_unused]] Value& value) const override {
        if constexpr (Blends<Codec<T, F>, T>) {
            T native = is_of_kind(value, kind_) ? Holding<T>::take(value) : T{};
            codec_.blend(parts, native);
            value = Holding<T>::give(native);
        }
    }

    double step() const override { return step_of(codec_); }
    const BlobFormat* blob() const override { return nullptr; }

private:
    Kind kind_;
    Codec<T, F> codec_;
};

class StringCodec final : public ValueCodec {
public:
    StringCodec(Kind kind, MaxLength format) : codec_(format) { codec_.blob.text = kind == Kind::text; }

    void lanes(LaneList& list) const override { codec_.lanes(list); }

    void encode(const Value& value, LaneWriter& out) const override {
        if (const auto* const string = std::get_if<std::string>(&value)) return codec_.encode(*string, out);
        out.mark_adjusted();
        codec_.encode({}, out);
    }

    void decode(LaneReader& in, Value& value) const override {
        if (!std::holds_alternative<std::string>(value)) value = std::string{};
        codec_.decode(in, std::get<std::string>(value));
    }

    void blend(Blender& /*parts*/, Value& /*value*/) const override {}
    double step() const override { return 0; }
    const BlobFormat* blob() const override { return &codec_.blob; }

private:
    Codec<std::string, MaxLength> codec_;
};

// What is wrong with a format's numbers, or null.

const char* flaw_in(Exact /*format*/, Kind /*kind*/) {
    return nullptr;
}

const char* flaw_in(Range format, Kind /*kind*/) {
    return format.min <= format.max ? nullptr : "a range needs min <= max";
}

const char* flaw_in(Quantize format, Kind kind) {
    const auto [min, max, step] = std::array{format.min, format.max, format.step};
    if (!(min < max && step > 0 && std::isnormal(step))) return "quantize needs min < max and step > 0";
    if (!((max - min) / step < 4e9 && min / step > -1e15 && max / step < 1e15))
        return "quantize has over four billion steps: take a larger step";
    const bool fits = kind == Kind::float64 || std::max(-min, max) <= std::numeric_limits<float>::max();
    return fits ? nullptr : "the ends of quantize do not fit a 32-bit float";
}

const char* flaw_in(Angle format, Kind /*kind*/) {
    const bool sound = format.bits >= 1 && format.bits <= 20 && format.turn > 0 && format.turn < 1e30;
    return sound ? nullptr : "an angle takes 1 to 20 bits, and a finite turn above 0";
}

const char* flaw_in(Unit format, Kind /*kind*/) {
    return format.bits >= 2 && format.bits <= 20 ? nullptr : "unit takes 2 to 20 bits";
}

const char* flaw_in(MaxLength format, Kind /*kind*/) {
    return format.bytes >= 1 && format.bytes <= (1U << 20) ? nullptr
                                                           : "max_length takes 1 to 1,048,576 bytes";
}

template <class T>
Result<ValueCodecPtr> codec_as(Kind kind, const runtime::AnyFormat& given, const char* advice) {
    const auto make = [&]<class F>(F format) -> Result<ValueCodecPtr> {
        if constexpr (!Codable<T, F>) {
            return Error{advice};
        } else if (const char* const flaw = flaw_in(format, kind)) {
            return Error{flaw};
        } else if constexpr (Blob<T>) {
            return ValueCodecPtr{new StringCodec{kind, format}};
        } else {
            return ValueCodecPtr{static_cast<ValueCodec*>(new FixedCodec<T, F>{kind, format})};
        }
    };
    return std::visit(make, given);
}

bool is_float(Kind kind) {
    return kind == Kind::float32 || kind == Kind::float64;
}

const char* in_words(const Value& value) {
    constexpr std::array<const char*, std::variant_size_v<Value>> words{
        "nothing", "a boolean",  "an integer", "a float", "a string",
        "a point", "a rotation", "a handle",   "a player"};
    return words[value.index()];
}

}  // namespace

Result<ValueCodecPtr> make_value_codec(Kind kind, const runtime::AnyFormat& format) {
    constexpr const char* for_floats = "a float takes quantize, angle or no format";
    constexpr const char* for_vectors = "a vector takes quantize, angle, unit or no format";
    switch (kind) {
        case Kind::boolean: return codec_as<bool>(kind, format, "a boolean takes no format");
        case Kind::integer:
            return codec_as<std::int64_t>(kind, format, "an integer takes range or no format");
        case Kind::float32: return codec_as<float>(kind, format, for_floats);
        case Kind::float64: return codec_as<double>(kind, format, for_floats);
        case Kind::text:
        case Kind::bytes: return codec_as<std::string>(kind, format, "text and bytes need max_length");
        case Kind::vector2: return codec_as<RuntimeVector2>(kind, format, for_vectors);
        case Kind::vector3: return codec_as<RuntimeVector3>(kind, format, for_vectors);
        case Kind::rotation:
            return codec_as<RuntimeRotation>(kind, format, "a rotation takes unit or no format");
        case Kind::handle: return codec_as<Handle>(kind, format, "a handle takes no format");
        case Kind::player: return codec_as<PlayerId>(kind, format, "a player takes no format");
    }
    return Error{"there is no such kind"};
}

Value zero_of(Kind kind) {
    switch (kind) {
        case Kind::boolean: return false;
        case Kind::integer: return std::int64_t{0};
        case Kind::float32:
        case Kind::float64: return 0.0;
        case Kind::text:
        case Kind::bytes: return std::string{};
        case Kind::vector2:
        case Kind::vector3: return Point{};
        case Kind::rotation: return runtime::Rotation{0, 0, 0, 1};
        case Kind::handle: return Handle{};
        case Kind::player: return PlayerId{};
    }
    return {};
}

bool is_of_kind(const Value& value, Kind kind) {
    return value.index() == zero_of(kind).index() ||
           (is_float(kind) && std::holds_alternative<std::int64_t>(value));
}

bool convert_to(Kind kind, Value& value) {
    if (!is_of_kind(value, kind)) return false;
    if (is_float(kind)) value = Holding<double>::take(value);
    return true;
}

std::string wrong_kind(Kind wanted, const Value& given) {
    return fmt::format("takes {}, not {}", in_words(zero_of(wanted)), in_words(given));
}

}  // namespace detail
}  // namespace throng
