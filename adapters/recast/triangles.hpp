#pragma once

#include <throng/gameplay/scenery.hpp>

namespace throng::recast {

/// The surface of the scenery, in Recast's axes: three corners for each triangle, anticlockwise from outside.
std::vector<glm::vec3> triangles_of(const Scenery& scenery);

}  // namespace throng::recast
