#pragma once

// Shots as they travel. Their handles are plain numbers, so that a call that names a far actor does not pull
// it into the foreground.

#include <throng/gameplay/shot.hpp>

namespace throng {
namespace detail {

inline constexpr unsigned most_weapons = 32;
inline constexpr unsigned most_stages = 7;

/// Rounds both places to what travels, and shortens a line that leaves the space. False if it is no line.
bool round_line(ShotLine& line);
std::optional<glm::vec3> round_place(glm::vec3 place);

struct PackedLine {
    std::uint32_t number = 0;
    std::array<std::uint32_t, 4> words{};

    /// The line must have been rounded. `by_owner` says that the client which owns the actor knows already.
    static PackedLine of(const ShotLine& line, bool by_owner);
    ShotLine unpack(Handle shooter) const;
    bool is_by_owner() const;
};

/// A strike but for one of its two actors, which the place that it is told in gives.
struct PackedStrike {
    Handle other;
    /// How the point differs from the shot's end, and the shape. Mostly both are 0.
    std::array<std::uint32_t, 2> words{};

    static PackedStrike of(const Strike& strike, const ShotLine& line, Handle other);
    Strike unpack(const ShotLine& line, Handle target) const;
};

/// The weapon and the way of a shot in 15 bits, for the background.
class RoughShot {
public:
    static constexpr std::uint16_t greatest = 0x7fff;

    /// It keeps of `former` what is still near enough, since what does not change costs least.
    std::uint16_t next(const ShotLine& line, std::uint16_t former);
    static std::uint8_t weapon(std::uint16_t rough);
    /// From the origin to the end.
    static glm::vec3 way(std::uint16_t rough);

private:
    /// The mean logarithm of the recent lengths, which differ from shot to shot as hits and misses do.
    std::optional<float> length_;
};

}  // namespace detail

template <>
struct Codec<detail::PackedLine> {
    static constexpr void lanes(LaneList& list) {
        list.add({.max = ~0U, .kind = Lane::Kind::small});
        for (const std::uint32_t max : {~0U, ~0U >> 1, ~0U, ~0U >> 10}) list.add({.max = max});
    }
    static void encode(const detail::PackedLine& line, LaneWriter& out) {
        out.put(line.number);
        for (const std::uint32_t word : line.words) out.put(word);
    }
    static void decode(LaneReader& in, detail::PackedLine& line) {
        line.number = in.get();
        for (std::uint32_t& word : line.words) word = in.get();
    }
};

template <>
struct Codec<detail::PackedStrike> {
    static constexpr void lanes(LaneList& list) {
        list.add({.max = ~0U});
        for (const std::uint32_t max : {~0U, ~0U, ~0U >> 4})
            list.add({.max = max, .kind = Lane::Kind::small});
    }
    static void encode(const detail::PackedStrike& strike, LaneWriter& out) {
        for (const std::uint32_t word : {strike.other.index, strike.other.generation}) out.put(word);
        for (const std::uint32_t word : strike.words) out.put(word);
    }
    static void decode(LaneReader& in, detail::PackedStrike& strike) {
        strike = {{in.get(), in.get()}, {in.get(), in.get()}};
    }
};

}  // namespace throng
