#pragma once

#include <throng/wire/codec.hpp>

#include <cmath>
#include <limits>

namespace throng {
namespace detail {

template <class T>
concept Integer = (std::integral<T> && !std::same_as<T, bool>) || std::is_enum_v<T>;

template <class T>
using IntegerOf =
    typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;

/// Sends the distance from the lower end, in one lane, or in two when 32 bits are too few.
template <class T>
class IntegerCodec {
public:
    using Number = IntegerOf<T>;

    constexpr IntegerCodec(Number min, Number max) : min_(min), max_(max) {}

    constexpr void lanes(LaneList& list) const {
        list.add({.max = is_wide() ? ~std::uint32_t{0} : static_cast<std::uint32_t>(offset_of(max_))});
        if (is_wide()) list.add({.max = static_cast<std::uint32_t>(offset_of(max_) >> 32)});
        list.depends_on(static_cast<double>(min_));
    }

    void encode(T value, LaneWriter& out) const {
        auto number = static_cast<Number>(value);
        if (number < min_ || number > max_) {
            out.mark_adjusted();
            number = number < min_ ? min_ : max_;
        }
        out.put(static_cast<std::uint32_t>(offset_of(number)));
        if (is_wide()) out.put(static_cast<std::uint32_t>(offset_of(number) >> 32));
    }

    void decode(LaneReader& in, T& value) const {
        std::uint64_t offset = in.get();
        if (is_wide()) offset |= std::uint64_t{in.get()} << 32;
        if (offset > offset_of(max_)) return in.reject();
        value = static_cast<T>(static_cast<Number>(static_cast<std::uint64_t>(min_) + offset));
    }

    void blend(Blender& parts, T& value) const requires std::integral<T> {
        // Wider than the type, since a trend may be carried on beyond the range.
        auto wide = static_cast<double>(value);
        parts.number(wide);
        if (wide <= static_cast<double>(min_) || wide >= static_cast<double>(max_)) {
            value = wide <= static_cast<double>(min_) ? min_ : max_;
        } else {
            value = static_cast<T>(std::round(wide));
        }
    }

private:
    constexpr std::uint64_t offset_of(Number number) const {
        return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(min_);
    }
    constexpr bool is_wide() const { return sizeof(Number) > 4 && offset_of(max_) >> 32 != 0; }

    Number min_;
    Number max_;
};

/// Rounds down, or to an integer other than zero that is off only by the error of a division.
constexpr std::int64_t floor_of(double value) {
    const double nudged = value > -0.5 && value < 0 ? value : value + 1e-6;
    const auto whole = static_cast<std::int64_t>(nudged);
    return static_cast<double>(whole) > nudged ? whole - 1 : whole;
}

/// The step that stands for the lower end of a range of `T`: the one at or below it, unless the next is the
/// same number in a `T`. Two lanes for one value would let it change lanes when it is encoded again.
template <class T>
constexpr std::int64_t first_step(double min, double step) {
    const std::int64_t below = floor_of(min / step);
    const auto next = static_cast<T>(static_cast<double>(below + 1) / (1 / step));
    return next <= static_cast<T>(min) ? below + 1 : below;
}

template <class T>
constexpr std::uint32_t steps_in(Quantize format) {
    const std::int64_t steps =
        -first_step<T>(-format.max, format.step) - first_step<T>(format.min, format.step);
    return static_cast<std::uint32_t>(steps > 1 ? steps : 1);
}

}  // namespace detail

template <>
struct Codec<bool> {
    static constexpr void lanes(LaneList& list) { list.add({.max = 1}); }
    static void encode(bool value, LaneWriter& out) { out.put(value ? 1 : 0); }
    static void decode(LaneReader& in, bool& value) { value = in.get() != 0; }
};

template <detail::Integer T>
struct Codec<T> : detail::IntegerCodec<T> {
    constexpr Codec()
        : detail::IntegerCodec<T>(std::numeric_limits<detail::IntegerOf<T>>::min(),
                                  std::numeric_limits<detail::IntegerOf<T>>::max()) {}
};

template <detail::Integer T>
struct Codec<T, Range> : detail::IntegerCodec<T> {
    constexpr explicit Codec(Range format)
        : detail::IntegerCodec<T>(narrow(format.min), narrow(format.max)) {}

private:
    static constexpr auto narrow(std::int64_t end) {
        using Number = detail::IntegerOf<T>;
        const auto narrowed = static_cast<Number>(end);
        detail::check(static_cast<std::int64_t>(narrowed) == end && (std::is_signed_v<Number> || end >= 0),
                      "this range() does not fit the type of its value");
        return narrowed;
    }
};

/// A float without a format keeps all of its bits. NaN and infinity are sent as 0.
template <std::floating_point T>
struct Codec<T> {
    static constexpr void lanes(LaneList& list) {
        Codec<Bits>{}.lanes(list);
        list.depends_on(std::numeric_limits<T>::epsilon());
    }

    static void encode(T value, LaneWriter& out) {
        if (!std::isfinite(value)) out.mark_adjusted();
        Codec<Bits>{}.encode(std::isfinite(value) ? std::bit_cast<Bits>(value) : 0, out);
    }

    static void decode(LaneReader& in, T& value) {
        Bits bits = 0;
        Codec<Bits>{}.decode(in, bits);
        if (!std::isfinite(std::bit_cast<T>(bits))) return in.reject();
        value = std::bit_cast<T>(bits);
    }

    static void blend(Blender& parts, T& value) { parts.number(value); }

private:
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
};

/// The steps are counted from zero, not from `min`, which keeps zero exact; the outermost are the two ends.
template <std::floating_point T>
struct Codec<T, Quantize> {
    constexpr explicit Codec(Quantize format)
        : min_(static_cast<T>(format.min)),
          max_(static_cast<T>(format.max)),
          steps_per_unit_(1 / format.step),
          first_(static_cast<double>(detail::first_step<T>(format.min, format.step))),
          last_lane_(detail::steps_in<T>(format)) {}

    constexpr void lanes(LaneList& list) const {
        list.add({.max = last_lane_});
        list.depends_on(static_cast<float>(min_));
        list.depends_on(static_cast<float>(max_));
        list.depends_on(steps_per_unit_);
    }

    void encode(T value, LaneWriter& out) const {
        if (!(value >= min_ && value <= max_)) out.mark_adjusted();
        out.put(lane_of(std::isnan(value) ? 0 : value));
    }

    void decode(LaneReader& in, T& value) const {
        const std::uint32_t lane = in.get();
        value = static_cast<T>((first_ + lane) / steps_per_unit_);
        if (lane == 0) value = min_;
        if (lane == last_lane_) value = max_;
    }

    void blend(Blender& parts, T& value) const {
        parts.number(value);
        if (value < min_ || value > max_) value = value < min_ ? min_ : max_;
    }

    constexpr double step() const { return 1 / steps_per_unit_; }

private:
    std::uint32_t lane_of(T value) const {
        if (value <= min_) return 0;
        if (value >= max_) return last_lane_;
        // Positive here, so the cast rounds down, without a call into the maths library.
        const double above_half_step = value * steps_per_unit_ - first_ + 0.5;
        const auto lane = static_cast<std::uint32_t>(above_half_step);
        return lane < last_lane_ ? lane : last_lane_;
    }

    T min_;
    T max_;
    double steps_per_unit_;
    double first_;
    std::uint32_t last_lane_;
};

template <std::floating_point T>
struct Codec<T, Angle> {
    constexpr explicit Codec(Angle format) : steps_(1U << format.bits), turn_(format.turn) {}

    constexpr void lanes(LaneList& list) const {
        list.add({.max = steps_ - 1});
        list.depends_on(turn_);
    }

    void encode(T value, LaneWriter& out) const {
        double turns = value / turn_;
        if (!(std::abs(turns) < lift)) {
            if (!std::isfinite(turns)) out.mark_adjusted();
            turns = std::isfinite(turns) ? std::fmod(turns, 1.0) : 0;
        }
        const double above_half_step = (turns + lift) * steps_ + 0.5;
        out.put(static_cast<std::uint32_t>(static_cast<std::int64_t>(above_half_step)) & (steps_ - 1));
    }

    void decode(LaneReader& in, T& value) const {
        const double turns = static_cast<double>(in.get()) / steps_;
        value = static_cast<T>((turns < 0.5 ? turns : turns - 1) * turn_);
    }

    void blend(Blender& parts, T& value) const { parts.angle(value, turn_); }

private:
    /// Whole turns that are added to make an angle positive, so that a cast rounds it.
    static constexpr double lift = 1024;

    std::uint32_t steps_;
    double turn_;
};

}  // namespace throng
