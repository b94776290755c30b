#pragma once

#include <throng/base/result.hpp>
#include <throng/gameplay/movement.hpp>

#include <DetourNavMesh.h>

#include <memory>
#include <span>

namespace throng::recast {

/// A mesh of one tile, from what `triangles_of` gives.
Result<std::unique_ptr<dtNavMesh>> build_mesh(std::span<const glm::vec3> triangles,
                                              const MovementOptions& movement);

}  // namespace throng::recast
