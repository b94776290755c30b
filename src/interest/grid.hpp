#pragma once

#include <throng/world/ids.hpp>

#include <bit>
#include <span>
#include <vector>

#include "world/sight.hpp"

namespace throng::detail {

/// A squared distance above an id, so that candidates order as plain integers and never tie.
using Candidate = std::uint64_t;

inline Candidate make_candidate(float distance_squared, std::uint32_t id) {
    return Candidate{std::bit_cast<std::uint32_t>(distance_squared)} << 32 | id;
}
constexpr std::uint32_t id_of(Candidate candidate) {
    return static_cast<std::uint32_t>(candidate);
}
inline float distance_squared_of(Candidate candidate) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(candidate >> 32));
}

/// Finds the points near a place. It cuts the crowd into strips of equal head count along its widest axis,
/// and sorts each along the next widest. So it needs no cell size, up axis or unit, and a huddle is cut as
/// finely as a plain.
class Grid {
public:
    struct Item {
        Point point;
        std::uint32_t id;
    };

    /// The coordinates must be finite.
    void build(std::span<const Item> items);

    /// The room that `gather` needs.
    static std::size_t room_for(std::size_t count) { return 4 * count + 2 * std::size_t{chunk}; }

    /// Finds at least the nearest `count` points, or all if there are fewer, and returns how many it wrote.
    /// It is quickest when the squared radius `guess` holds a few more than that.
    std::size_t gather(const Point& centre, std::size_t count, float guess, std::span<Candidate> out) const;

    std::size_t size() const { return ids_.size(); }

private:
    static constexpr std::uint32_t chunk = 256;

    struct Strip {
        float low;
        float high;
        std::uint32_t begin;
        std::uint32_t end;
    };
    struct Search;

    void choose_axes(std::span<const Item> items);
    void sort_along(std::span<const Item> items, std::size_t axis);
    void cut_strips(std::span<const Item> items);
    void fill_strips(std::span<const Item> items);

    void search_strip(const Strip& strip, Search& search) const;
    void search_run(std::uint32_t begin, std::uint32_t end, Search& search) const;

    /// The axis that the strips are cut across, the one that they are sorted along, and the third.
    std::array<std::size_t, 3> axes_{0, 1, 2};
    float width_ = 0;
    std::vector<Strip> strips_;
    /// In the order of `axes_`.
    std::array<std::vector<float>, 3> coordinates_;
    std::vector<std::uint32_t> ids_;

    std::vector<std::uint64_t> order_;
    std::vector<std::uint64_t> spare_order_;
    std::vector<std::uint32_t> strip_of_;
};

}  // namespace throng::detail
