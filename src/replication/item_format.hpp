#pragma once

// What takes a client's list or map from one revision to the newest. docs/protocol.md gives the bits.

#include "world/item_log.hpp"

namespace throng::detail {

/// `held` is the revision that the client has, or 0 if that is not known.
void write_items(BitWriter& out, const CollectionInfo& collection, const ItemLog& log, std::uint32_t held);

/// Brings `items` up to date. `spare` is a buffer.
void read_items(BitReader& in, const CollectionInfo& collection, Items& items, Items& spare);

}  // namespace throng::detail
