#pragma once

#include <throng/base/result.hpp>
#include <throng/wire/containers.hpp>
#include <throng/world/runtime_description.hpp>

namespace throng::detail {

/// The `Codec` of a compiled type, for a `runtime::Value`; so the two kinds of type agree on every bit.
class ValueCodec {
public:
    virtual ~ValueCodec() = default;

    virtual void lanes(LaneList& list) const = 0;
    /// A value of another kind is sent as zero, and marked as adjusted.
    virtual void encode(const runtime::Value& value, LaneWriter& out) const = 0;
    virtual void decode(LaneReader& in, runtime::Value& value) const = 0;
    /// It names no number if the kind cannot be interpolated.
    virtual void blend(Blender& parts, runtime::Value& value) const = 0;
    virtual double step() const = 0;
    /// Null unless it is for text or bytes.
    virtual const BlobFormat* blob() const = 0;

    runtime::Value read(LaneReader& in) const {
        runtime::Value value;
        decode(in, value);
        return value;
    }
};

using ValueCodecPtr = std::shared_ptr<const ValueCodec>;

/// The error says what is wrong with the format, or that the kind does not take it.
Result<ValueCodecPtr> make_value_codec(runtime::Kind kind, const runtime::AnyFormat& format);

runtime::Value zero_of(runtime::Kind kind);

bool is_of_kind(const runtime::Value& value, runtime::Kind kind);

/// Turns an integer into a float where that is due. False if the value is of another kind.
bool convert_to(runtime::Kind kind, runtime::Value& value);

/// As in "takes an integer, not a string".
std::string wrong_kind(runtime::Kind wanted, const runtime::Value& given);

}  // namespace throng::detail
