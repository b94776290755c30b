#pragma once

#include "wire/row.hpp"

namespace throng::detail {

/// The items of a list or a map, as lanes. A map's are in the order of their keys' lanes.
struct Items {
    /// Rises with each change. It is 0 while there has never been an item.
    std::uint32_t revision = 0;
    /// An item keeps its id and its order among the others. A newer item has a greater id.
    std::vector<std::uint32_t> ids;
    std::vector<std::uint32_t> lanes;

    std::size_t size() const { return ids.size(); }
    Row row(std::size_t index, std::size_t width) const { return Row{lanes}.subspan(index * width, width); }
};

}  // namespace throng::detail
