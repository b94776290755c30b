#include "islands.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <random>

namespace throng::recast {
namespace {

constexpr int no_island = -1;

/// Each from 0 to 1. Unlike a distribution, a seed sequence gives the same in every standard library.
glm::vec3 three_shares(std::uint32_t seed) {
    std::array<std::uint32_t, 3> words{};
    std::seed_seq{seed}.generate(words.begin(), words.end());
    return glm::vec3{words[0] >> 8, words[1] >> 8, words[2] >> 8} / float{1 << 24};
}

}  // namespace

Islands::Islands(const dtNavMesh& mesh)
    : mesh_(mesh), tile_(*mesh.getTile(0)), island_of_(tile_.header->polyCount, no_island) {
    for (unsigned polygon = 0; polygon < island_of_.size(); ++polygon) {
        if (island_of_[polygon] == no_island) flood_from(polygon);
    }
}

void Islands::flood_from(unsigned first) {
    const int island = static_cast<int>(islands_.size());
    std::vector<Patch>& patches = islands_.emplace_back();
    float area = 0;
    for (std::vector<unsigned> open{first}; !open.empty();) {
        const unsigned index = open.back();
        open.pop_back();
        if (island_of_[index] != no_island) continue;
        island_of_[index] = island;
        const dtPoly& polygon = tile_.polys[index];
        const glm::vec3 hub = corner(index, 0);
        for (int last = 2; last < polygon.vertCount; ++last) {
            area += glm::length(glm::cross(corner(index, last - 1) - hub, corner(index, last) - hub)) / 2;
            patches.push_back({area, index, last});
        }
        for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile_.links[link].next)
            open.push_back(mesh_.decodePolyIdPoly(tile_.links[link].ref));
    }
}

glm::vec3 Islands::corner(unsigned polygon, int number) const {
    return glm::make_vec3(&tile_.verts[std::size_t{3} * tile_.polys[polygon].verts[number]]);
}

bool Islands::are_joined(dtPolyRef one, dtPolyRef other) const {
    return island_of_[mesh_.decodePolyIdPoly(one)] == island_of_[mesh_.decodePolyIdPoly(other)];
}

Islands::Spot Islands::random_spot(dtPolyRef start, std::uint32_t seed) const {
    const std::vector<Patch>& patches = islands_[island_of_[mesh_.decodePolyIdPoly(start)]];
    const glm::vec3 shares = three_shares(seed);
    const Patch& patch =
        *std::ranges::lower_bound(patches, shares.x * patches.back().area_so_far, {}, &Patch::area_so_far);
    const glm::vec3 on_far_edge = glm::mix(corner(patch.polygon, patch.last_corner - 1),
                                           corner(patch.polygon, patch.last_corner), shares.y);
    return {mesh_.getPolyRefBase(&tile_) | patch.polygon,
            glm::mix(corner(patch.polygon, 0), on_far_edge, std::sqrt(shares.z))};
}

}  // namespace throng::recast
