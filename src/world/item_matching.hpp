#pragma once

#include "wire/row.hpp"

namespace throng::detail {

/// Rows of one width, one after another.
struct Rows {
    const std::uint32_t* lanes;
    std::size_t count;
    std::size_t width;

    Row operator[](std::size_t index) const { return {lanes + index * width, width}; }
};

inline constexpr std::uint32_t no_origin = ~std::uint32_t{0};

// Both give, for each item of `now`, the index of the item of `before` that it is, or `no_origin`. The
// indices rise.

/// Finds a short way from one list to another, in about linear time.
void match_by_value(Rows before, Rows now, std::vector<std::uint32_t>& origins);
/// Both are sorted by their first `key_width` lanes.
void match_by_key(Rows before, Rows now, std::size_t key_width, std::vector<std::uint32_t>& origins);

}  // namespace throng::detail
