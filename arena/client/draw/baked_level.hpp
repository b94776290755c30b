#pragma once

#include "arena/client/draw/shapes.hpp"

namespace throng::arena::client {

/// A level's boxes as triangles, with their colour, shadows and dark corners worked out once into a picture.
/// Drawing then costs one look-up a pixel, which software GL can afford.
struct BakedLevel {
    struct Vertex {
        glm::vec3 position{};
        glm::vec2 in_picture{};
        /// Whole numbers fall on the seams between panels.
        glm::vec2 panel{};
    };

    std::vector<Vertex> triangles;
    glm::ivec2 picture_size{};
    std::vector<glm::u8vec4> picture;
};

BakedLevel bake(const Map& map);

}  // namespace throng::arena::client
