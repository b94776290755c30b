#pragma once

// What a packet carries after the link's header: from the server a head, and from either side sections.

#include <throng/transport/transport.hpp>

#include <array>
#include <optional>

#include "link/link.hpp"
#include "wire/bits.hpp"

namespace throng::detail {

/// Keeps packets from overtaking the reliable stream where that would show: a client makes, updates and
/// destroys the named actors only once it has read so many messages.
struct Fence {
    static constexpr std::uint8_t max_named = 8;
    /// As a count: it names every actor.
    static constexpr std::uint8_t everybody = 255;

    std::uint8_t count = 0;
    /// The low bits of the number of messages.
    std::uint32_t position = 0;
    /// Of handles.
    std::array<std::uint32_t, max_named> indices{};

    void add(std::uint32_t index);
    bool names(std::uint32_t index) const;
};

struct PayloadHead {
    static constexpr std::size_t max_size = 9 + 4 * Fence::max_named;

    Tick tick = 0;
    Fence fence;
};

void write_payload_head(BitWriter& out, const PayloadHead& head);
PayloadHead read_payload_head(BitReader& in);

struct Section {
    enum class Kind : std::uint8_t { block, call, inputs, probe, receipt, possession };

    static constexpr std::size_t head_size = 2;
    /// So much always fits in a packet of its own.
    static constexpr std::size_t max_size =
        max_datagram_size - Link::max_header_size - PayloadHead::max_size - head_size;

    Kind kind;
    Bytes body;
};

void write_section(BitWriter& out, const Section& section);
/// Nothing at the end, and also, with a failure, for a section that is malformed.
std::optional<Section> read_section(BitReader& in);

}  // namespace throng::detail
