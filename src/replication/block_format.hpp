#pragma once

// A block is a run of slots that is sent and acknowledged as one: a page, or a part of a client's view.
// After its head come the slots whose actor came or went since the basis (its entries), and then the changes
// of the actors that stayed, and the payloads of their events. docs/protocol.md gives the bits.

#include "interest/view_list.hpp"
#include "replication/basis.hpp"

namespace throng::detail {

class HeldFirings;
class Meter;
class RowCoder;

struct BlockHead {
    Band band = Band::page;
    const Layout* layout = nullptr;
    /// A page's number in its type, or a block's in its view.
    std::uint32_t number = 0;
    std::uint32_t slot_count = 0;
    /// A patch's `newer` is not sent.
    Basis basis;
    /// On a client that profiles.
    Meter* meter = nullptr;
    /// On a client.
    HeldFirings* firings = nullptr;
};

/// Who is, or last was, in a slot. It is `never_lived` for a slot that tells nothing.
struct Occupant {
    std::uint32_t row = 0;
    Life life = never_lived;

    friend bool operator==(const Occupant&, const Occupant&) = default;
};

/// A block as of one tick, as a client holds it.
struct Frame {
    Tick tick = 0;
    std::vector<Occupant> occupants;
    /// One row for each slot.
    std::vector<std::uint32_t> lanes;
};

inline constexpr unsigned band_bits = 3;
inline constexpr unsigned block_number_order = 2;
inline constexpr unsigned row_width_bits = 5;
inline constexpr unsigned tick_order = 2;

inline std::uint32_t most_slots(const BlockHead& head) {
    return head.band == Band::page ? head.layout->page_rows : head.layout->view_rows;
}

inline void write_life(BitWriter& out, Life life) {
    out.write_number(life - never_lived);
}
inline Life read_life(BitReader& in) {
    return in.read_number_up_to(~Life{0} - never_lived) + never_lived;
}

/// More than any block of the layout takes.
std::size_t max_block_size(const Layout& layout);

struct BlockCoders {
    /// For the head's basis.
    const RowCoder& changes;
    /// For whole rows.
    const RowCoder& entries;
    /// By slot, the audiences that the viewer is outside of; or empty.
    std::span<const Audiences> outside;

    Audiences outside_at(std::uint32_t slot) const { return outside.empty() ? 0 : outside[slot]; }
};

/// `now` is the tick of the packet.
Bytes write_block(std::span<std::byte> buffer, const BlockHead& head, Tick now, std::span<const Slot> slots,
                  const BlockCoders& coders);

std::optional<BlockHead> read_block_head(BitReader& in, const Catalog& catalog, Tick now);
/// `frame` holds the newer baseline, and is brought up to date. False if the bits are malformed.
bool read_block_body(BitReader& in, const BlockHead& head, Frame& frame, const Frame& older);

}  // namespace throng::detail
