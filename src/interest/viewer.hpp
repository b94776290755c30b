#pragma once

#include "base/bit_set.hpp"
#include "interest/crowd.hpp"
#include "interest/presence.hpp"

namespace throng::detail {

/// What one player sees, and from where.
struct Viewer {
    PlayerId player;
    ViewList view;
    /// Pages to send at their next capture even if unchanged. A client never steps back in time, so it needs
    /// a page that is newer than what it last got of an actor in another way.
    BitSet touched_pages;

    Presence presence;
    Biases biases;

    /// As of the last tick.
    std::optional<Point> viewpoint;
    /// The squared distance at which the midground ended.
    float reach = 0;
    Tick ranked_at = 0;
    /// Set to rank in the next tick, out of turn.
    bool wants_ranking = true;

    /// Blocks take turns through their period, and so do the same blocks of different viewers.
    std::uint32_t phase_of(std::uint32_t block) const { return player.index + block; }

    /// Has the page or far block of a row, if it has one, sent once more.
    void touch_far(const Snapshot& snapshot, const TypeInfo& type, std::uint32_t row) {
        if (const Presence::Entry* const listed = presence.entries.find(index_of(type.index, row))) {
            if (listed->far) view.touch(listed->far->block, snapshot.tick());
        } else if (snapshot.is_paged(type)) {
            touched_pages.grow(snapshot.pages().size());
            touched_pages.insert(snapshot.page_id(type, row));
        }
    }
};

}  // namespace throng::detail
