#pragma once

#include "base/ring.hpp"
#include "interest/viewer.hpp"
#include "link/sequence.hpp"
#include "replication/basis.hpp"

namespace throng::detail {

/// A page by its id, or a block of a view by its number.
struct BlockId {
    std::uint32_t number : 31;
    std::uint32_t is_page : 1;

    static BlockId page(std::uint32_t id) { return {id & number_mask, 1}; }
    static BlockId of_view(std::uint32_t number) { return {number & number_mask, 0}; }

private:
    static constexpr std::uint32_t number_mask = (1U << 31) - 1;
};

/// What one client has been sent of one block, and what of that it has acknowledged.
struct alignas(32) Baseline {
    /// From the newest back; 0 where there is none.
    std::array<Tick, 5> acknowledged{};
    Tick sent = 0;
    /// Since when it has waited for room in the budget; 0 if it is not waiting.
    Tick due_since = 0;
    /// To be sent even if nothing changes.
    bool wanted = false;
    /// It is on its way in the reliable stream.
    bool streaming = false;
    /// It had news in its last turn, of values that the client follows through time.
    bool restless = false;

    /// The best basis for a frame that names no tick before `oldest`.
    Basis basis(Tick frame, Tick oldest, Tick period) const;
    /// One of recent even ticks, if there is one. For a block that is sent in every tick, it costs about half
    /// a bit a row, and leaves so few bases that nearly all clients share their codes.
    std::optional<Basis> even_basis(Tick frame, Tick oldest) const;
};

/// All the baselines of one client. Its size follows the number of pages and of blocks in view, not of
/// actors.
class Baselines final : public DeliveryListener {
public:
    /// Takes in a new capture, and the viewer's new blocks and touched pages.
    void update(const Snapshot& snapshot, Viewer& viewer);

    Baseline& operator[](BlockId id) { return id.is_page != 0 ? pages_[id.number] : views_[id.number]; }
    /// The newest frame that the client is known to hold, or 0.
    Tick acknowledged(BlockId id) const;
    /// The pages that have something to tell.
    const BitSet& pending_pages() const { return pending_; }

    void want_view_blocks();
    void want(BlockId id);
    /// Forgets all that was sent, for a client that starts afresh on the same link.
    void forget();

    /// With `has_entries`, one more frame follows once this one is acknowledged. An actor that enters a block
    /// may meanwhile have got newer values from a page, and would else stay in the background while it is
    /// idle.
    void sent_in_packet(BlockId id, Tick frame, bool has_entries, Sequence packet);
    void sent_in_stream(BlockId id, Tick frame, bool has_entries, std::uint64_t message);

    /// Only notes the outcome, so that a connection's baselines are brought into the cache once a tick.
    void on_settled(Sequence sequence, bool acknowledged) override;
    /// Takes in those outcomes, and how many reliable messages have been acknowledged.
    void settle(std::uint64_t messages_acknowledged);

    /// Two steps, of which the second reads what the first fetched.
    void prefetch_lists() const;
    void prefetch_pages(const Snapshot& snapshot) const;

private:
    struct Note {
        /// The packet, or the low bits of the message's number.
        std::uint32_t carrier;
        BlockId id;
        Tick frame;
        /// A block that is lost keeps the urgency that it had gained.
        Tick due_since;
        bool has_entries;
    };

    void mark_sent(BlockId id, Tick frame);
    void acknowledge(const Note& note);
    void settle_packets();

    /// A bit for each packet from `first_unsettled_` on, set if it was acknowledged.
    std::uint64_t outcomes_ = 0;
    std::uint32_t outcome_count_ = 0;
    Sequence first_unsettled_ = 0;
    std::vector<Baseline> views_;
    std::vector<Baseline> pages_;
    BitSet pending_;
    Ring<Note> in_packets_{64};
    Ring<Note> in_stream_;
};

}  // namespace throng::detail
