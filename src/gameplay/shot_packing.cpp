#include <throng/gameplay/detail/shot_packing.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace throng::detail {
namespace {

constexpr unsigned axis_bits = 18;
constexpr unsigned place_bits = 3 * axis_bits;
constexpr std::int64_t axis_zero = 1 << (axis_bits - 1);
constexpr float farthest_place = 1300;
constexpr std::uint32_t last_shape = 63;

constexpr unsigned weapon_at = place_bits;
constexpr unsigned stage_at = weapon_at + 5;
constexpr unsigned by_owner_at = stage_at + 3;

std::uint64_t pack_place(glm::vec3 place) {
    std::uint64_t bits = 0;
    for (int axis = 0; axis < 3; ++axis)
        bits |= static_cast<std::uint64_t>(std::llround(100.0 * place[axis]) + axis_zero)
                << (axis * axis_bits);
    return bits;
}

glm::vec3 unpack_place(std::uint64_t bits) {
    glm::vec3 place{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto steps = static_cast<std::int64_t>((bits >> (axis * axis_bits)) % (2 * axis_zero));
        place[axis] = static_cast<float>(static_cast<double>(steps - axis_zero) / 100);
    }
    return place;
}

std::uint32_t low_word(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits);
}

std::uint64_t joined(std::uint32_t low, std::uint32_t high) {
    return std::uint64_t{high} << 32 | low;
}

/// One part of a rough shot: which of some evenly spaced values is near enough.
struct Dial {
    unsigned shift;
    unsigned marks;
    float first;
    float spacing;
    /// How far off the former mark may be, in spacings.
    float tolerance;
    bool wraps = false;

    unsigned mark_in(std::uint16_t rough) const { return (rough >> shift) % marks; }
    float value_in(std::uint16_t rough) const { return first + spacing * static_cast<float>(mark_in(rough)); }

    unsigned set(float value, std::uint16_t former) const {
        const auto count = static_cast<float>(marks);
        const float raw = (value - first) / spacing;
        const float exact = wraps ? raw + count : std::clamp(raw, 0.0F, count - 1);
        const float off = exact - static_cast<float>(mark_in(former));
        const bool keeps = std::abs(wraps ? std::remainder(off, count) : off) <= tolerance;
        return (keeps ? mark_in(former) : static_cast<unsigned>(std::lround(exact)) % marks) << shift;
    }
};

constexpr float half_turn = std::numbers::pi_v<float>;
// What changes most lies lowest, where a change is a small difference. The bearing is within 14.5 degrees.
constexpr Dial bearing_dial{0, 16, 0, half_turn / 8, 0.644F, true};
/// As a power of two, from 8 to 1,024 metres.
constexpr Dial length_dial{4, 8, 3, 1, 1.5F};
constexpr float length_following = 0.125F;
/// One mark is level, and none is upright, which would lose the bearing.
constexpr Dial pitch_dial{7, 8, -4 * half_turn / 9, half_turn / 9, 0.7F};
constexpr unsigned rough_weapon_at = 10;

}  // namespace

std::optional<glm::vec3> round_place(glm::vec3 place) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!(std::abs(place[axis]) <= farthest_place)) return std::nullopt;
    }
    return unpack_place(pack_place(place));
}

bool round_line(ShotLine& line) {
    const std::optional<glm::vec3> origin = round_place(line.origin);
    const glm::vec3 way = line.end - line.origin;
    if (!origin || !std::isfinite(glm::length(way))) return false;
    float share = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(line.end[axis]) <= farthest_place) continue;
        share = std::min(share, (std::copysign(farthest_place, way[axis]) - line.origin[axis]) / way[axis]);
    }
    line.end = unpack_place(pack_place(share < 1 ? line.origin + share * way : line.end));
    line.origin = *origin;
    return true;
}

PackedLine PackedLine::of(const ShotLine& line, bool by_owner) {
    const std::uint64_t first = pack_place(line.origin) | std::uint64_t{line.weapon} << weapon_at |
                                std::uint64_t{line.stage} << stage_at |
                                std::uint64_t{by_owner} << by_owner_at;
    const std::uint64_t second = pack_place(line.end);
    return {line.number, {low_word(first), low_word(first >> 32), low_word(second), low_word(second >> 32)}};
}

ShotLine PackedLine::unpack(Handle shooter) const {
    const std::uint64_t first = joined(words[0], words[1]);
    return {.shooter = shooter,
            .number = number,
            .stage = static_cast<std::uint8_t>((first >> stage_at) % (most_stages + 1)),
            .weapon = static_cast<std::uint8_t>((first >> weapon_at) % most_weapons),
            .origin = unpack_place(first),
            .end = unpack_place(joined(words[2], words[3]))};
}

bool PackedLine::is_by_owner() const {
    return (joined(words[0], words[1]) >> by_owner_at) != 0;
}

PackedStrike PackedStrike::of(const Strike& strike, const ShotLine& line, Handle other) {
    const std::uint64_t bits = (pack_place(strike.point) ^ pack_place(line.end)) |
                               std::uint64_t{std::min(strike.shape, last_shape)} << place_bits;
    return {other, {low_word(bits), low_word(bits >> 32)}};
}

Strike PackedStrike::unpack(const ShotLine& line, Handle target) const {
    const std::uint64_t bits = joined(words[0], words[1]);
    return {target, unpack_place(bits ^ pack_place(line.end)), low_word(bits >> place_bits)};
}

std::uint16_t RoughShot::next(const ShotLine& line, std::uint16_t former) {
    const glm::vec3 way = line.end - line.origin;
    const float length = std::log2(std::max(glm::length(way), 1.0F));
    length_ =
        length_ && weapon(former) == line.weapon ? std::lerp(*length_, length, length_following) : length;
    return static_cast<std::uint16_t>(bearing_dial.set(std::atan2(way.y, way.x), former) |
                                      length_dial.set(*length_, former) |
                                      pitch_dial.set(std::atan2(way.z, std::hypot(way.x, way.y)), former) |
                                      unsigned{line.weapon} << rough_weapon_at);
}

std::uint8_t RoughShot::weapon(std::uint16_t rough) {
    return static_cast<std::uint8_t>(rough >> rough_weapon_at);
}

glm::vec3 RoughShot::way(std::uint16_t rough) {
    const float bearing = bearing_dial.value_in(rough);
    const float pitch = pitch_dial.value_in(rough);
    return std::exp2(length_dial.value_in(rough)) * glm::vec3{std::cos(bearing) * std::cos(pitch),
                                                              std::sin(bearing) * std::cos(pitch),
                                                              std::sin(pitch)};
}

}  // namespace throng::detail
