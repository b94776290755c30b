#pragma once

#include "base/flat_map.hpp"
#include "interest/view_list.hpp"

namespace throng::detail {

/// The actors that one viewer holds although not everybody does.
struct Presence {
    struct Entry {
        std::uint32_t generation = 0;
        /// When it was last in sight, and last looked at.
        Tick seen_at = 0;
        Tick looked_at = 0;
        std::int8_t grade = 0;
        std::optional<ViewList::Position> far;
    };

    /// An actor that the viewer must be told to let go.
    struct Loss {
        Handle actor;
        bool destroyed;
    };

    /// By the index of their handles.
    FlatMap<Entry> entries;
    /// Those of this tick, in the order of their handles.
    std::vector<Loss> losses;
    /// It has not yet been sent anything of this world.
    bool is_new = true;

    bool holds(Handle actor) const {
        const Entry* const entry = entries.find(actor.index);
        return entry && entry->generation == actor.generation;
    }
    bool has_just_lost(Handle actor) const {
        return std::ranges::binary_search(losses, actor, {}, &Loss::actor);
    }
};

}  // namespace throng::detail
