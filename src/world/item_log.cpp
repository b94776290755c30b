#include "world/item_log.hpp"

#include <numeric>

#include "world/item_matching.hpp"

namespace throng::detail {
namespace {

/// Keys that differ may have the same lanes. Only one of them is kept. Returns how many items are left.
std::size_t sort_by_key(Rows map, std::size_t key_width, ItemLog::Scratch& scratch) {
    std::vector<std::uint32_t>& order = scratch.order;
    order.resize(map.count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order,
                      [&](auto a, auto b) { return std::ranges::lexicographical_compare(map[a], map[b]); });
    const auto same_key = [&](auto a, auto b) {
        return std::ranges::equal(map[a].first(key_width), map[b].first(key_width));
    };
    order.erase(std::unique(order.begin(), order.end(), same_key), order.end());
    scratch.sorted.clear();
    for (const std::uint32_t index : order)
        scratch.sorted.insert(scratch.sorted.end(), map[index].begin(), map[index].end());
    return order.size();
}

}  // namespace

EncodedItems encode_items(const CollectionInfo& collection, void* object, std::vector<std::uint32_t>& lanes) {
    const std::size_t width = collection.lanes.size();
    const std::size_t size = collection.table().size(collection.codec(), object);
    const std::size_t count = std::min<std::size_t>(size, collection.table().max_items);
    lanes.resize(count * width);
    LaneWriter out{lanes};
    bool adjusted = collection.table().encode(collection.codec(), object, count, out) || count < size;
    check(out.written() == lanes.size(), "a codec wrote fewer lanes than it declared");
    for (std::size_t i = 0; i < count; ++i)
        adjusted |= clamp_row(collection.lanes, std::span{lanes}.subspan(i * width, width));
    return {count, adjusted};
}

bool ItemLog::capture(const CollectionInfo& collection, void* object, Scratch& scratch) {
    const auto [count, adjusted] = encode_items(collection, object, scratch.raw);
    if (!collection.is_map()) {
        revise(collection, scratch.raw, count, scratch);
        return adjusted;
    }
    if (scratch.raw == unsorted_) return adjusted;
    unsorted_ = scratch.raw;
    const std::size_t distinct =
        sort_by_key({unsorted_.data(), count, collection.lanes.size()}, collection.key_width, scratch);
    revise(collection, scratch.sorted, distinct, scratch);
    return adjusted || distinct < count;
}

void ItemLog::revise(const CollectionInfo& collection, Row lanes, std::size_t count, Scratch& scratch) {
    if (count == items_.size() && std::ranges::equal(lanes, items_.lanes)) return;
    const Rows before{items_.lanes.data(), items_.size(), collection.lanes.size()};
    const Rows now{lanes.data(), count, before.width};
    collection.is_map() ? match_by_key(before, now, collection.key_width, scratch.origins)
                        : match_by_value(before, now, scratch.origins);

    const std::uint32_t revision = ++items_.revision;
    scratch.ids.clear();
    scratch.changed_in.clear();
    std::size_t passed = 0;
    const auto remove_up_to = [&](std::size_t end) {
        while (passed < end) removals_.push_back({items_.ids[passed++], revision});
    };
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t origin = scratch.origins[i];
        const bool is_new = origin == no_origin;
        scratch.ids.push_back(is_new ? next_id_++ : items_.ids[origin]);
        scratch.changed_in.push_back(
            is_new || !std::ranges::equal(before[origin], now[i]) ? revision : changed_in_[origin]);
        if (is_new) continue;
        remove_up_to(origin);
        ++passed;
    }
    remove_up_to(before.count);

    items_.ids = scratch.ids;
    items_.lanes.assign(lanes.begin(), lanes.end());
    changed_in_ = scratch.changed_in;
    forget_old_removals();
}

/// Beyond about as many removals as items, it is cheaper to send all that is left.
void ItemLog::forget_old_removals() {
    const std::size_t kept = std::max<std::size_t>(items_.size(), 32);
    if (removals_.size() <= 2 * kept) return;
    const auto end = removals_.end() - static_cast<std::ptrdiff_t>(kept);
    forgotten_up_to_ = std::prev(end)->revision;
    removals_.erase(removals_.begin(), end);
}

}  // namespace throng::detail
