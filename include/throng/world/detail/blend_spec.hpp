#pragma once

#include <throng/wire/geometry.hpp>
#include <throng/world/detail/access.hpp>
#include <throng/world/detail/tables.hpp>
#include <throng/world/options.hpp>

namespace throng::detail {

/// A `Point` has room for three.
template <class Value>
inline constexpr std::size_t located_axes = Shape<Value>::axes.size() < 3 ? Shape<Value>::axes.size() : 3;

template <class C, class Value>
Point point_of(const Value& value) {
    if constexpr (std::same_as<Value, Point>) {
        return value;
    } else if constexpr (Vector<Value>) {
        Point point{};
        for (std::size_t axis = 0; axis < located_axes<Value>; ++axis)
            point[axis] = static_cast<float>(value.*Shape<Value>::axes[axis]);
        return point;
    } else {
        static_assert(
            requires { C::locate(value); },
            "a location must be a vector or a Point, or have a Codec with static Point locate(const T&)");
        return C::locate(value);
    }
}

/// `Near` is the foreground's codec, which says how the field is blended in all tiers.
template <class Path, class Access, class Near>
struct BlendThunks {
    using Value = typename Access::Value;

    static_assert(
        Blends<Near, Value>,
        "this type cannot be interpolated: that takes numbers, angles, vectors, quaternions, arrays "
        "and structs of those, or a Codec with blend()");

    template <bool IsLocation, class Middle, class Far>
    static BlendTable table() {
        BlendTable table{&blend, {&read<Near>, &read<Middle>, &read<Far>}, &show};
        if constexpr (IsLocation) table.locate = &locate;
        return table;
    }

private:
    static const Near& of(const void* codec) { return *static_cast<const Near*>(codec); }
    static Value member(void* object) { return Access::get(part_of<Path>(object)); }

    static void blend(const void* codec, void* object, Blender& parts) {
        Value value = object ? member(object) : Value{};
        of(codec).blend(parts, value);
    }

    template <class C>
    static void read(const void* codec, [[maybe_unused]] const void* tier_codec,
                     [[maybe_unused]] LaneReader& in, void* object, Blender& parts) {
        Value value = member(object);
        if constexpr (!std::same_as<C, Absent>) static_cast<const C*>(tier_codec)->decode(in, value);
        of(codec).blend(parts, value);
    }

    static void show(const void* codec, void* object, Blender& parts, void* value) {
        of(codec).blend(parts, *static_cast<Value*>(value) = member(object));
    }

    static Point locate(const void* codec, Blender& parts) {
        Value value{};
        of(codec).blend(parts, value);
        return point_of<Near>(value);
    }
};

}  // namespace throng::detail
