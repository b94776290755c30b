#include "replication/payload.hpp"

namespace throng::detail {
namespace {

constexpr unsigned section_size_bits = 11;
constexpr unsigned section_kind_bits = 5;

std::uint32_t read_word(BitReader& in) {
    return static_cast<std::uint32_t>(in.read(32));
}

}  // namespace

void Fence::add(std::uint32_t index) {
    if (names(index)) return;
    if (count == max_named) {
        count = everybody;
    } else {
        indices[count++] = index;
    }
}

bool Fence::names(std::uint32_t index) const {
    return count == everybody || std::ranges::count(std::span{indices}.first(count), index) > 0;
}

void write_payload_head(BitWriter& out, const PayloadHead& head) {
    out.write(head.tick, 32);
    out.write(head.fence.count, 8);
    if (head.fence.count == 0) return;
    out.write(head.fence.position, 32);
    if (head.fence.count == Fence::everybody) return;
    for (const std::uint32_t index : std::span{head.fence.indices}.first(head.fence.count))
        out.write(index, 32);
}

PayloadHead read_payload_head(BitReader& in) {
    PayloadHead head{.tick = read_word(in)};
    Fence& fence = head.fence;
    fence.count = static_cast<std::uint8_t>(in.read(8));
    if (fence.count == 0) return head;
    fence.position = read_word(in);
    if (fence.count == Fence::everybody) return head;
    if (fence.count > Fence::max_named) fence.count = static_cast<std::uint8_t>(in.reject());
    for (std::uint32_t& index : std::span{fence.indices}.first(fence.count)) index = read_word(in);
    return head;
}

void write_section(BitWriter& out, const Section& section) {
    out.write(section.body.size(), section_size_bits);
    out.write(static_cast<unsigned>(section.kind), section_kind_bits);
    out.write_bytes(section.body);
}

std::optional<Section> read_section(BitReader& in) {
    if (in.bits_left() == 0) return std::nullopt;
    const std::uint64_t size = in.read(section_size_bits);
    const std::uint64_t kind = in.read(section_kind_bits);
    const Bytes body = in.read_bytes(size);
    if (kind > static_cast<unsigned>(Section::Kind::possession)) in.reject();
    if (in.failed()) return std::nullopt;
    return Section{static_cast<Section::Kind>(kind), body};
}

}  // namespace throng::detail
