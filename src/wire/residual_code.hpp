#pragma once

#include "wire/bits.hpp"

namespace throng::detail {

/// The shortest way from `from` to `to` on a circle of 2^bits values. `bits` is 1 to 32.
constexpr std::int32_t difference(std::uint32_t to, std::uint32_t from, unsigned bits) {
    return static_cast<std::int32_t>((to - from) << (32 - bits)) >> (32 - bits);
}

/// 0, -1, 1, -2, ... as 0, 1, 2, 3, ...
constexpr std::uint32_t zigzag(std::int32_t value) {
    return (static_cast<std::uint32_t>(value) << 1) ^ static_cast<std::uint32_t>(value >> 31);
}

constexpr std::uint32_t unzigzag(std::uint32_t value) {
    return (value >> 1) ^ (0 - (value & 1));
}

/// A prefix code for the errors of a prediction. A unary prefix picks a bucket, and the bits after it a value
/// in the bucket. The first buckets hold 2^order values, and later ones double, so an outlier stays short.
struct ResidualCode {
    enum class Shape : std::uint8_t {
        bell,   ///< Four equal buckets before they double: Rice's code, for errors like noise.
        tail,   ///< Doubling from the start: Exp-Golomb, for errors of every size.
        spike,  ///< One bit for zero, then as `tail`, for values that are often exactly right.
        /// `spike` for a value that was at rest and `bell` for one that moved, such as a height or an aim.
        stop_and_go,
        /// The same, with an order halfway to the width of that move: a fast aim is hard to predict.
        swing
    };
    static constexpr unsigned shape_count = 5;
    static constexpr unsigned max_order = 31;

    Shape shape = Shape::tail;
    std::uint8_t order = 0;

    /// The code to use, given how the value moved between its baselines, mapped by `zigzag`.
    constexpr ResidualCode given(std::uint32_t move) const {
        if (shape < Shape::stop_and_go) return *this;
        return {move == 0 ? Shape::spike : Shape::bell,
                static_cast<std::uint8_t>(shape == Shape::swing ? (order + bits_for(move)) / 2 : order)};
    }

    constexpr unsigned length(std::uint32_t value) const {
        const Word word = split(value);
        return word.zeros + 1 + word.tail_bits;
    }

    void write(BitWriter& out, std::uint32_t value) const {
        const Word word = split(value);
        const unsigned prefix_bits = word.zeros + 1;
        if (prefix_bits + word.tail_bits <= max_bits_at_once) [[likely]] {
            return out.write((word.tail << 1 | 1) << word.zeros, prefix_bits + word.tail_bits);
        }
        out.write(std::uint64_t{1} << word.zeros, prefix_bits);
        out.write(word.tail, word.tail_bits);
    }

    std::uint32_t read(BitReader& in) const {
        const unsigned zeros = in.read_unary(skipped() + flat() + 32 - order);
        if (zeros < skipped()) return 0;
        const unsigned bucket = zeros - skipped();
        const unsigned doublings = bucket - std::min(bucket, flat());
        const std::uint64_t start = (bucket - doublings + low_bits(doublings)) << order;
        return static_cast<std::uint32_t>(start + in.read(order + doublings) + skipped());
    }

    /// How many buckets after the first are of its size.
    constexpr unsigned flat() const { return shape == Shape::tail || shape == Shape::spike ? 0 : 3; }
    /// How many values have a bucket of their own before it.
    constexpr unsigned skipped() const { return shape == Shape::spike ? 1 : 0; }

private:
    struct Word {
        unsigned zeros;
        unsigned tail_bits;
        std::uint64_t tail;
    };

    constexpr Word split(std::uint32_t value) const {
        if (value < skipped()) return {0, 0, 0};
        const std::uint64_t rest = value - skipped();
        const std::uint64_t flat_buckets = std::min<std::uint64_t>(rest >> order, flat());
        const std::uint64_t shifted = rest - (flat_buckets << order) + (std::uint64_t{1} << order);
        const unsigned tail_bits = bits_for(shifted) - 1;
        return {static_cast<unsigned>(skipped() + flat_buckets + tail_bits - order), tail_bits,
                shifted & low_bits(tail_bits)};
    }
};

}  // namespace throng::detail
