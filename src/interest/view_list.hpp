#pragma once

#include "interest/tier_plan.hpp"
#include "snapshot/history.hpp"

namespace throng::detail {

/// The ways by which an actor reaches a client, from the finest to the coarsest. All but a page are blocks of
/// that client's view. The far band is to a listed actor what its page is to an open one.
enum class Band : std::uint8_t { own, foreground, midground, far, page };
inline constexpr std::size_t band_count = 5;

constexpr bool is_ranked(Band band) {
    return band == Band::foreground || band == Band::midground;
}

const Layout& layout_in(const TypeInfo& type, Band band);

/// A place in a block. It keeps its actor for as long as it can, so that the actor need not be named again.
struct Slot {
    static constexpr std::uint32_t vacant = 1U << 31;
    /// With `vacant`: the row's actor was destroyed.
    static constexpr std::uint32_t died = 1U << 30;

    std::uint32_t entry = vacant;
    /// When it was last taken or vacated.
    Tick since = 0;

    bool occupied() const { return entry < died; }
    bool tells_of_death() const { return (entry & died) != 0; }
    std::uint32_t row() const { return entry & (died - 1); }
};

/// Actors of one type in one band, which are sent and acknowledged together.
struct ViewBlock {
    const History* history = nullptr;
    std::uint32_t first_slot = 0;
    std::uint16_t capacity = 0;
    /// Slots from here on were never used.
    std::uint16_t size = 0;
    /// All slots before this one are occupied.
    std::uint16_t full_up_to = 0;
    Band band = Band::own;
    /// As in `Exposure`.
    std::int8_t grade = 0;
    /// The latest `since` of its slots.
    Tick changed_at = 0;
    Tick swept_at = 0;
};

/// The actors that one viewer gets in more detail than the pages give. A block's number never changes.
class ViewList {
public:
    struct Position {
        std::uint32_t block;
        std::uint32_t slot;
    };

    std::uint32_t block_count() const { return static_cast<std::uint32_t>(blocks_.size()); }
    const ViewBlock& block(std::uint32_t number) const { return blocks_[number]; }
    std::span<const Slot> slots(std::uint32_t number) const {
        return std::span{slots_}.subspan(blocks_[number].first_slot, blocks_[number].size);
    }

    /// Vacates the slots of actors that are gone. Do it before reading a block in a new tick.
    void sweep(std::uint32_t number, Tick now) {
        if (blocks_[number].history->last_death() > blocks_[number].swept_at) sweep_slots(number, now);
    }
    void sweep_all(Tick now);

    Position add(const History& history, Band band, std::uint32_t row, const TierPlan& plan, Tick now);
    /// Adds it only if there is room in a block whose number is `remainder` modulo `period`.
    bool add_in_phase(const History& history, Band band, std::uint32_t row, Tick period, Tick remainder,
                      Tick now);
    void remove(Position position, Tick now) { vacate(position, Slot::vacant, now); }

    /// Has a block sent once more, even if nothing in it changed.
    void touch(std::uint32_t number, Tick now) { blocks_[number].changed_at = now; }

    /// By slot, the audiences that the viewer is outside of; empty for a block whose layout has none.
    std::span<const Audiences> outside(std::uint32_t number) const {
        const ViewBlock& block = blocks_[number];
        if (block.history->layout().audiences == 0) return {};
        return std::span{outside_}.subspan(block.first_slot, block.size);
    }
    /// With other audiences than before, the actor enters its slot anew.
    void set_outside(Position position, Audiences outside, Tick now);

    void prefetch_blocks() const { prefetch(std::span{blocks_}); }

    std::optional<Position> find(const History& history, Band band, std::uint32_t row) const;

private:
    void sweep_slots(std::uint32_t number, Tick now);
    void vacate(Position position, std::uint32_t entry, Tick now);
    std::optional<std::uint32_t> take_slot(ViewBlock& block, std::uint32_t row, Tick now);

    std::vector<ViewBlock> blocks_;
    std::vector<Slot> slots_;
    /// Beside the slots, up to the last block that needs it.
    std::vector<Audiences> outside_;
};

}  // namespace throng::detail
