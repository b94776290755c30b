#pragma once

#include <DetourNavMesh.h>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace throng::recast {

/// The parts of a mesh that hang together. Detour's own random points take no seed, and need not be
/// reachable.
class Islands {
public:
    struct Spot {
        dtPolyRef polygon = 0;
        glm::vec3 place{};
    };

    /// The mesh has one tile, and must outlive this.
    explicit Islands(const dtNavMesh& mesh);

    bool are_joined(dtPolyRef one, dtPolyRef other) const;
    /// Anywhere on the polygon's island, at about the height of the ground.
    Spot random_spot(dtPolyRef start, std::uint32_t seed) const;

private:
    /// A triangle of a polygon's fan.
    struct Patch {
        /// Its own, and that of the island's earlier patches.
        float area_so_far = 0;
        unsigned polygon = 0;
        int last_corner = 0;
    };

    void flood_from(unsigned first);
    glm::vec3 corner(unsigned polygon, int number) const;

    const dtNavMesh& mesh_;
    const dtMeshTile& tile_;
    std::vector<int> island_of_;
    std::vector<std::vector<Patch>> islands_;
};

}  // namespace throng::recast
