#pragma once

#include "base/flat_map.hpp"
#include "interest/viewer.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// A tick's calls and changes of ownership, sorted so that each client finds its own without looking at all.
class CallIndex {
public:
    CallIndex(const WorldState& world, const Snapshot& snapshot) : world_(world), snapshot_(snapshot) {}

    void build();
    bool empty() const { return world_.outbox.calls().empty() && changes_.empty() && stranded_.empty(); }

    /// The placed actors that have just been altered, and that no background carries to those far from them.
    std::span<const Handle> stranded() const { return stranded_; }

    /// Without repeats, and in the order of the players.
    std::span<const Ownership::Change> changes() const { return changes_; }
    std::span<const Ownership::Change> changes_of(PlayerId player) const;

    /// The positions in the outbox of the calls that reach a viewer, in order. It may not be
    /// among their addressees, or not hold their actor.
    void find_calls(Viewer& viewer, std::vector<std::uint32_t>& positions) const;

private:
    struct Keyed {
        std::uint32_t key;
        std::uint32_t position;

        // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in code that the compiler writes
        friend auto operator<=>(const Keyed&, const Keyed&) = default;
    };

    void find_stranded();
    bool goes_by_view(const Outbox::Call& call) const;
    void add_call(const Outbox::Call& call, std::uint32_t position);
    void find_calls_in_view(ViewList& view, std::vector<std::uint32_t>& positions) const;
    void find_calls_on(const ViewBlock& block, Slot slot, std::vector<std::uint32_t>& positions) const;

    const WorldState& world_;
    const Snapshot& snapshot_;
    std::vector<Ownership::Change> changes_;
    std::vector<Handle> stranded_;
    std::vector<std::uint32_t> for_everybody_;
    /// By the player's index.
    std::vector<Keyed> for_players_;
    /// By the target's index, for those who have it in view.
    std::vector<Keyed> for_viewers_;
    /// Where each target's calls start among those.
    FlatMap<std::uint32_t> first_for_viewers_;
    bool any_for_midground_ = false;
};

}  // namespace throng::detail
