#pragma once

#include "wire/residual_code.hpp"

namespace throng::detail {

/// The sum of two numbers under this is exact as a float.
inline constexpr std::uint32_t short_values = 1U << 23;

/// A float's exponent is a logarithm that vector units can take.
constexpr std::uint32_t exponent(std::uint32_t value) {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(value))) >> 23) - 127;
}

/// As `bits_for`, for a short value.
constexpr std::uint32_t short_width(std::uint32_t value) {
    return exponent(2 * (value % short_values) + 1);
}

/// A `ResidualCode` for small values, in steps that vector instructions can take for many values at once.
/// `Swings` says whether its shape is `swing`, so that the others do not pay for that.
template <bool Swings>
class ShortResidualCoder {
public:
    struct Code {
        std::uint32_t bits;
        std::uint32_t length;
        /// If not 0, the others mean nothing.
        std::uint32_t too_long;
    };

    explicit ShortResidualCoder(ResidualCode code)
        : order_(code.order),
          flat_(code.flat()),
          skipped_(code.skipped()),
          skipped_at_rest_(code.given(0).skipped()) {}

    Code operator()(std::uint32_t value, std::uint32_t move) const {
        const std::uint32_t order = Swings ? (order_ + short_width(move)) / 2 : order_;
        const std::uint32_t skipped = skipped_ | (skipped_at_rest_ & static_cast<std::uint32_t>(move == 0));
        const std::uint32_t rest = (value - skipped) % short_values;
        // No code has both a spike and flat buckets.
        const std::uint32_t flat_buckets = std::min(rest >> order, flat_ & (skipped - 1));
        const std::uint32_t shifted = rest - (flat_buckets << order) + (1U << order);
        const std::uint32_t tail_bits = exponent(shifted) % 32;
        const std::uint32_t zeros = (skipped + flat_buckets + tail_bits - order) % 32;
        const std::uint32_t bits = ((shifted - (1U << tail_bits)) << 1 | 1) << zeros;
        // A mask, since a choice here would keep the compiler from using vector instructions.
        const std::uint32_t past_spike = 0 - static_cast<std::uint32_t>(value >= skipped);
        const std::uint32_t length = ((zeros + tail_bits) & past_spike) + 1;
        const std::uint32_t largest = value | 1U << order | (Swings ? move : 0);
        return {((bits - 1) & past_spike) + 1, length, largest / short_values | length / 32};
    }

private:
    std::uint32_t order_;
    std::uint32_t flat_;
    std::uint32_t skipped_;
    std::uint32_t skipped_at_rest_;
};

}  // namespace throng::detail
