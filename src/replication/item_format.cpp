#include "replication/item_format.hpp"

#include "wire/residual_code.hpp"

namespace throng::detail {
namespace {

/// Ids mostly follow each other, and then take a bit each.
class IdCoder {
public:
    void write(BitWriter& out, std::uint32_t id) {
        out.write_number(zigzag(static_cast<std::int32_t>(id - std::exchange(expected_, id + 1))));
    }
    std::uint32_t read(BitReader& in) {
        expected_ += unzigzag(in.read_number_up_to(~0U));
        return expected_++;
    }

private:
    std::uint32_t expected_ = 0;
};

void write_removals(BitWriter& out, const ItemLog& log, std::uint32_t held) {
    const std::span<const ItemLog::Removal> all = log.removals();
    const std::span since{std::ranges::upper_bound(all, held, {}, &ItemLog::Removal::revision), all.end()};
    out.write_number(since.size());
    IdCoder ids;
    for (const ItemLog::Removal& removal : since) ids.write(out, removal.id);
}

void append(Items& items, std::uint32_t id, Row row) {
    items.ids.push_back(id);
    items.lanes.insert(items.lanes.end(), row.begin(), row.end());
}

/// Hands over the items of a list that were not removed, one at a time.
class Survivors {
public:
    Survivors(const Items& items, std::size_t width, std::vector<std::uint32_t> removed)
        : items_(items), width_(width), removed_(std::move(removed)) {
        std::ranges::sort(removed_);
    }

    bool any() {
        while (next_ < items_.size() && std::ranges::binary_search(removed_, items_.ids[next_])) ++next_;
        return next_ < items_.size();
    }
    void pass_to(Items& out) {
        append(out, items_.ids[next_], items_.row(next_, width_));
        ++next_;
    }
    void skip_if(std::uint32_t id) { next_ += any() && items_.ids[next_] == id ? 1 : 0; }

private:
    const Items& items_;
    std::size_t width_;
    std::vector<std::uint32_t> removed_;
    std::size_t next_ = 0;
};

std::vector<std::uint32_t> read_removals(BitReader& in) {
    std::vector<std::uint32_t> removed;
    IdCoder ids;
    for (std::uint64_t count = in.read_number(); count > 0 && !in.failed(); --count)
        removed.push_back(ids.read(in));
    return removed;
}

}  // namespace

void write_items(BitWriter& out, const CollectionInfo& collection, const ItemLog& log, std::uint32_t held) {
    const Items& items = log.items();
    out.write_bool(held != items.revision);
    if (held == items.revision) return;
    out.write_number(items.revision);
    if (!log.reaches(held)) held = 0;
    out.write_bool(held == 0);
    if (held != 0) write_removals(out, log, held);

    const auto is_news = [held](std::uint32_t revision) { return revision > held; };
    out.write_number(static_cast<std::uint64_t>(std::ranges::count_if(log.changed_in(), is_news)));
    IdCoder ids;
    for (std::size_t index = 0, next = 0; index < items.size(); ++index) {
        if (!is_news(log.changed_in()[index])) continue;
        if (held != 0) out.write_number(index - std::exchange(next, index + 1));
        ids.write(out, items.ids[index]);
        write_row(out, collection.lanes, items.row(index, collection.lanes.size()));
    }
}

void read_items(BitReader& in, const CollectionInfo& collection, Items& items, Items& spare) {
    if (!in.read_bool()) return;
    const std::size_t width = collection.lanes.size();
    const std::uint32_t most = collection.table().max_items;
    spare.revision = in.read_number_up_to(~0U);
    spare.ids.clear();
    spare.lanes.clear();
    const bool whole = in.read_bool();
    if (whole) items = {};
    Survivors survivors{items, width, whole ? std::vector<std::uint32_t>{} : read_removals(in)};

    IdCoder ids;
    for (std::uint32_t count = in.read_number_up_to(most); count > 0 && !in.failed(); --count) {
        std::uint32_t passed = whole ? 0 : in.read_number_up_to(most);
        for (; passed > 0 && survivors.any(); --passed) survivors.pass_to(spare);
        if (passed > 0) in.reject();
        spare.ids.push_back(ids.read(in));
        survivors.skip_if(spare.ids.back());
        spare.lanes.resize(spare.lanes.size() + width);
        read_row(in, collection.lanes, std::span{spare.lanes}.last(width));
    }
    while (survivors.any()) survivors.pass_to(spare);
    if (spare.size() > most) in.reject();
    if (!in.failed()) std::swap(items, spare);
}

}  // namespace throng::detail
