#pragma once

#include <array>
#include <cstdint>
#include <throng/world/ids.hpp>
#include <vector>

namespace throng::bench::soak {

/// The value of any field, as the model keeps it. 0 is what a new object has.
using Word = std::uint64_t;

inline constexpr std::size_t max_fields = 10;
using Words = std::array<Word, max_fields>;

/// In a list, the key is 0.
struct Item {
    int key = 0;
    Word value = 0;

    friend bool operator==(const Item&, const Item&) = default;
};
using Items = std::vector<Item>;

/// All the fields of one actor. A list or a map has items, and any other field a word.
struct Values {
    Words words{};
    std::array<Items, max_fields> items;
};

/// What an actor's conditions and filters ask it. None of this replicates.
struct Gates {
    Team team = 0;
    std::array<PlayerId, 2> players{};
    bool guided = false;
    std::uint8_t shunned = 0;
    /// It cannot be seen from below this x.
    float wall = -1000;

    bool admits(PlayerId player) const { return (shunned >> player.index % 8 & 1) == 0; }
    bool is_seen_from(Point eye) const { return eye[0] > wall; }
};

/// A location. Whole numbers make the model's distances exact, and odd steps leave no ties to round.
struct Spot {
    int x = 0;
    int y = 0;

    Point point() const { return {static_cast<float>(x), static_cast<float>(y), 0}; }
    friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
};
inline constexpr int world_edge = 504;
inline constexpr std::array<int, 3> step_of_tier{1, 3, 9};

constexpr Word join_halves(std::uint32_t high, std::uint32_t low) {
    return Word{high} << 32 | low;
}
constexpr Word word_of(Spot spot) {
    return join_halves(static_cast<std::uint32_t>(spot.x), static_cast<std::uint32_t>(spot.y));
}
constexpr Word word_of(Point point) {
    return word_of(Spot{static_cast<int>(point[0]), static_cast<int>(point[1])});
}
constexpr Word word_of(Handle handle) {
    return join_halves(handle.index, handle.generation);
}
constexpr Spot spot_in(Word word) {
    return {static_cast<std::int32_t>(word >> 32), static_cast<std::int32_t>(word)};
}
constexpr Handle handle_in(Word word) {
    return {static_cast<std::uint32_t>(word >> 32), static_cast<std::uint32_t>(word)};
}

/// What a client writes over a proxy's field. No server ever has it.
inline constexpr Word scribble = 1;
/// Stands for a value that is wrong in itself, such as a text that is half old and half new.
inline constexpr Word garbled = 2;

/// A canary is a serial number, scrambled to 64 bits in a way that one multiplication undoes. So any bits
/// can be tested for being one, and a value on a client says which write it came from.
namespace canary {

inline constexpr Word factor = 0x9e3779b97f4a7c15;
inline constexpr Word inverse = 0xf1de83e19937733d;
inline constexpr Word salt = 0x5bd1e9955bd1e995;
inline constexpr Word twin_bit = 1U << 22;
static_assert(factor * inverse == 1);

/// A serial's twin is a canary with other bits.
constexpr Word make(std::uint32_t serial, bool twin = false) {
    return (twin ? serial + twin_bit : serial) * factor ^ salt;
}

/// 0 if it is no canary. The top bit does not count, since the lanes of a signed number have it flipped.
constexpr std::uint32_t serial_of(Word word) {
    const Word number = (word ^ salt) * inverse << 1 >> 1;
    return number < 2 * twin_bit ? static_cast<std::uint32_t>(number % twin_bit) : 0;
}

}  // namespace canary
}  // namespace throng::bench::soak
