#pragma once

#include "base/flat_map.hpp"
#include "world/layout.hpp"

namespace throng::detail {

/// What the reliable stream has brought one client of the actors that have lists or maps, or are in an atomic
/// group.
struct Ledger {
    struct Entry {
        std::uint32_t generation = 0;
        /// Of its last state.
        Tick tick = 0;
        Detail detail = Detail::owner;
        Audiences outside = 0;
        /// By collection.
        std::vector<std::uint32_t> revisions;
    };

    /// States that go out a part at a time, so that other messages can pass them.
    struct Bulk {
        std::vector<std::byte> bytes;
        std::size_t sent = 0;
        std::vector<Handle> actors;

        bool empty() const { return bytes.empty(); }
        bool has(Handle actor) const { return std::ranges::find(actors, actor) != actors.end(); }
    };

    /// By the index of their handles.
    FlatMap<Entry> entries;
    Bulk bulk;
    /// By block of the view: the last tick in which it lacked nothing.
    std::vector<Tick> complete_at;
    /// Blocks whose states found no room in the stream.
    std::vector<std::uint32_t> postponed;

    const Entry* find(Handle actor) const {
        const Entry* const entry = entries.find(actor.index);
        return entry && entry->generation == actor.generation ? entry : nullptr;
    }
};

}  // namespace throng::detail
