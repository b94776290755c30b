#pragma once

#include "base/flat_map.hpp"
#include "world/item_log.hpp"

namespace throng::detail {

/// The lists and maps that the stream has brought a client. They outlast an actor that is only out of sight,
/// since the server sends each change once.
class HeldItems {
public:
    /// Empty, at revision 0, if nothing has come.
    const Items& find(Handle actor, std::uint32_t collection) const {
        const Entry* const entry = entries_.find(actor.index);
        return entry && entry->generation == actor.generation ? entry->collections[collection] : none_;
    }

    Items& get(Handle actor, const TypeInfo& type, std::uint32_t collection) {
        Entry& entry = entries_[actor.index];
        if (entry.generation != actor.generation)
            entry = {actor.generation, std::vector<Items>(type.collections.size())};
        return entry.collections[collection];
    }

    void forget(Handle actor) {
        const Entry* const entry = entries_.find(actor.index);
        if (entry && entry->generation == actor.generation) entries_.erase(actor.index);
    }

    /// Whether a row names the very revisions that are held, so that the two make a whole.
    bool complete(Handle actor, const TypeInfo& type, const Layout& layout, Row row) const {
        return std::ranges::all_of(layout.collections, [&](const FieldSpan& span) {
            return !span.is_open_in(row) ||
                   row[span.first] == find(actor, type.fields[span.index].collection).revision;
        });
    }

private:
    struct Entry {
        std::uint32_t generation = 0;
        std::vector<Items> collections;
    };

    FlatMap<Entry> entries_;
    Items none_;
};

}  // namespace throng::detail
