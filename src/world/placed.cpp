#include "world/placed.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "world/row_encoding.hpp"

namespace throng {

Level::Level(std::string name) : name_(std::move(name)) {
    detail::check(!name_.empty() && name_.size() <= 255, "a level's name takes 1 to 255 bytes");
}

namespace detail {
namespace {

void add_to_hash(Hash& hash, const Placed::Entry& entry) {
    const TypeInfo& type = *entry.type;
    // Encoding only reads.
    void* const object = const_cast<void*>(entry.placement.prototype.get());  // NOLINT(*-const-cast)
    hash.add(type.index);
    hash.add(std::as_bytes(std::span{entry.placement.name}));
    std::vector<std::uint32_t> lanes;
    for (std::uint32_t field = 0; field < type.fields.size(); ++field) {
        if (is_collection_field(type.table.fields[field])) continue;
        for (const std::uint32_t lane : encode_field(type, field, object, lanes)) hash.add(lane);
    }
    ItemLog::Scratch scratch;
    for (const CollectionInfo& collection : type.collections) {
        ItemLog log;
        log.capture(collection, object, scratch);
        hash.add(static_cast<std::uint32_t>(log.items().size()));
        for (const std::uint32_t lane : log.items().lanes) hash.add(lane);
    }
}

}  // namespace

Placed::Placed(const Catalog& catalog, const Level& level) : level_(level.name()) {
    for (const Placement& placement : LevelAccess::placements(level))
        entries_.push_back({placement, &catalog.find(placement.type)});
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::tie(entry.type->index, entry.placement.name); });
    Hash hash;
    for (const Entry& entry : entries_) {
        if (!by_name_.emplace(entry.placement.name, by_name_.size()).second) {
            fail_on(entry.type->table,
                    fmt::format(R"(is placed as "{}" in level "{}", where that name is taken)",
                                entry.placement.name, level_));
        }
        add_to_hash(hash, entry);
    }
    fingerprint_ = hash.value();
}

std::vector<HandleRun> Placed::handles() const {
    std::vector<HandleRun> runs;
    for (const Entry& entry : entries_) {
        const bool follows =
            !runs.empty() &&
            entry.handle == Handle{runs.back().first.index + runs.back().count, runs.back().first.generation};
        if (!follows) runs.push_back({entry.handle});
        ++runs.back().count;
    }
    return runs;
}

bool Placed::set_handles(std::span<const HandleRun> runs) {
    std::size_t next = 0;
    for (const auto& [first, count] : runs) {
        for (std::uint32_t i = 0; i < count; ++i, ++next) {
            const Handle handle{first.index + i, first.generation};
            if (next == entries_.size() || type_of(handle) != entries_[next].type->index) return false;
            if (next > 0 && entries_[next - 1].handle.index >= handle.index) return false;
            entries_[next].handle = handle;
        }
    }
    return next == entries_.size();
}

const Placed::Entry* Placed::find(Handle handle) const {
    const auto found = std::ranges::lower_bound(entries_, handle, {}, &Entry::handle);
    return found != entries_.end() && found->handle == handle ? &*found : nullptr;
}

const Placed::Entry* Placed::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? &entries_[found->second] : nullptr;
}

}  // namespace detail
}  // namespace throng
