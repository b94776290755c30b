#pragma once

#include "world/catalog.hpp"
#include "world/items.hpp"

namespace throng::detail {

/// One actor's list or map as it was last captured, and when each item changed or went. So any earlier
/// revision can be brought up to date, without the values in between.
class ItemLog {
public:
    struct Removal {
        std::uint32_t id;
        std::uint32_t revision;
    };

    /// Buffers that many logs share.
    struct Scratch {
        std::vector<std::uint32_t> raw;
        std::vector<std::uint32_t> sorted;
        std::vector<std::uint32_t> order;
        std::vector<std::uint32_t> origins;
        std::vector<std::uint32_t> ids;
        std::vector<std::uint32_t> changed_in;
    };

    /// Quantises the member. True if something could not be sent as it was.
    bool capture(const CollectionInfo& collection, void* object, Scratch& scratch);

    const Items& items() const { return items_; }
    /// By item: the revision that gave it its value.
    std::span<const std::uint32_t> changed_in() const { return changed_in_; }
    /// From the oldest on.
    std::span<const Removal> removals() const { return removals_; }
    /// Whether all removals after a revision are still known.
    bool reaches(std::uint32_t revision) const { return revision >= forgotten_up_to_; }

private:
    void revise(const CollectionInfo& collection, Row lanes, std::size_t count, Scratch& scratch);
    void forget_old_removals();

    Items items_;
    std::vector<std::uint32_t> changed_in_;
    std::vector<Removal> removals_;
    /// A map in its own order, which spares the sorting while it does not change.
    std::vector<std::uint32_t> unsorted_;
    std::uint32_t next_id_ = 0;
    std::uint32_t forgotten_up_to_ = 0;
};

/// The lanes of a member's items in its own order, and whether some had to be adjusted or left out.
struct EncodedItems {
    std::size_t count;
    bool adjusted;
};
EncodedItems encode_items(const CollectionInfo& collection, void* object, std::vector<std::uint32_t>& lanes);

}  // namespace throng::detail
