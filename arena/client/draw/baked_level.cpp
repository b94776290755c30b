#include "arena/client/draw/baked_level.hpp"

#include <throng/transport/clock.hpp>

namespace throng::arena::client {
namespace {

constexpr int picture_width = 1024;
constexpr int most_texels = 260'000;
constexpr float corner_reach = 1.6F;
/// The connection waits meanwhile. What is left of a huge level after this time gets no shadows.
constexpr Duration longest_bake = std::chrono::seconds{5};

struct Face {
    glm::vec3 corner;
    /// Its two edges from that corner.
    glm::vec3 u;
    glm::vec3 v;
    glm::vec3 normal;
    Material material;
    /// Its part of the picture. The outer texels lie on its very edges, so neighbours do not bleed in.
    glm::ivec2 first_texel{};
    glm::ivec2 texels{};

    glm::vec2 size() const { return {glm::length(u), glm::length(v)}; }
};

std::vector<Face> faces_of(const Scenery& scenery) {
    std::vector<Face> faces;
    for (const Box& box : scenery.boxes) {
        const glm::mat3 axes = glm::mat3_cast(box.rotation);
        for (int index = 0; index < 6; ++index) {
            const int axis = index / 2;
            const float side = index % 2 == 0 ? 1 : -1;
            const glm::vec3 normal = side * axes[axis];
            const glm::vec3 u = side * axes[(axis + 1) % 3] * box.size[(axis + 1) % 3];
            const glm::vec3 v = axes[(axis + 2) % 3] * box.size[(axis + 2) % 3];
            faces.push_back(
                {box.centre + (normal * box.size[axis] - u - v) / 2.0F, u, v, normal, material_of(box)});
        }
    }
    return faces;
}

/// Returns how many texels that takes.
std::int64_t size_faces(std::vector<Face>& faces, float texels_a_metre) {
    std::int64_t total = 0;
    for (Face& face : faces) {
        // The sun draws no edges on a face that is turned away from it.
        const float density = glm::dot(face.normal, to_sun) > 0 ? texels_a_metre : texels_a_metre / 3;
        face.texels = glm::clamp(glm::ivec2{face.size() * density} + 1, 2, picture_width);
        total += std::int64_t{face.texels.x} * face.texels.y;
    }
    return total;
}

/// Puts the faces on shelves, tallest first, and returns the size of the picture.
glm::ivec2 pack_faces(std::vector<Face>& faces) {
    float texels_a_metre = 7;
    while (size_faces(faces, texels_a_metre) > most_texels && texels_a_metre > 0.01F) texels_a_metre *= 0.9F;
    std::ranges::sort(faces, std::greater{}, [](const Face& face) { return face.texels.y; });
    glm::ivec2 next{};
    int height = 1;
    for (Face& face : faces) {
        if (next.x + face.texels.x > picture_width) next = {0, height};
        face.first_texel = next;
        next.x += face.texels.x;
        height = std::max(height, next.y + face.texels.y);
    }
    return {picture_width, height};
}

Colour light_at(const Face& face, glm::vec2 share, const Collision& solid) {
    const glm::vec2 inset = 0.02F / face.size();
    const glm::vec2 inside = glm::clamp(share, inset, 1.0F - inset);
    const glm::vec3 place = face.corner + inside.x * face.u + inside.y * face.v + 0.03F * face.normal;
    const bool is_buried = solid.push_out({.radius = 0.005F, .height = 0.01F}, place) != place;
    if (is_buried) return light_on(face.normal, 0, 0.7F);
    float sky = 1;
    for (const glm::vec3 edge : {face.u, -face.u, face.v, -face.v}) {
        const auto wall = solid.cast(place, corner_reach * (glm::normalize(edge) + 0.5F * face.normal));
        if (wall) sky -= 0.26F * (1 - wall->share) * (1 - wall->share);
    }
    const bool is_sunlit = glm::dot(face.normal, to_sun) > 0 && !solid.cast(place, 80.0F * to_sun);
    return light_on(face.normal, is_sunlit ? sky : 0, sky);
}

/// Softens the stairs at the edges of shadows, along one axis.
void soften(std::vector<Colour>& light, glm::ivec2 texels, glm::ivec2 along) {
    const std::vector<Colour> sharp = light;
    const int stride = along.x + along.y * texels.x;
    for (int y = along.y; y < texels.y - along.y; ++y) {
        for (int x = along.x; x < texels.x - along.x; ++x) {
            const int index = x + y * texels.x;
            light[index] = (sharp[index - stride] + 1.5F * sharp[index] + sharp[index + stride]) / 3.5F;
        }
    }
}

void paint_face(const Face& face, const Collision& solid, Time deadline, BakedLevel& level) {
    std::vector<Colour> light;
    for (int y = 0; y < face.texels.y; ++y) {
        const bool has_time = steady_now() < deadline;
        for (int x = 0; x < face.texels.x; ++x) {
            const glm::vec2 share = glm::vec2{x, y} / glm::vec2{face.texels - 1};
            light.push_back(has_time ? light_at(face, share, solid) : light_on(face.normal, 1, 1));
        }
    }
    soften(light, face.texels, {1, 0});
    soften(light, face.texels, {0, 1});
    for (int index = 0; index < face.texels.x * face.texels.y; ++index) {
        const glm::ivec2 texel = face.first_texel + glm::ivec2{index % face.texels.x, index / face.texels.x};
        level.picture[texel.x + texel.y * picture_width] = to_bytes({face.material.colour * light[index], 1});
    }
}

void add_triangles(const Face& face, BakedLevel& level) {
    const glm::vec2 panels = glm::max(glm::round(face.size() / face.material.panel_width), 1.0F);
    for (const glm::vec2 share : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
        const glm::vec2 texel = glm::vec2{face.first_texel} + 0.5F + share * glm::vec2{face.texels - 1};
        level.triangles.push_back({face.corner + share.x * face.u + share.y * face.v,
                                   texel / glm::vec2{level.picture_size}, share * panels});
    }
}

}  // namespace

BakedLevel bake(const Map& map) {
    std::vector<Face> faces = faces_of(map.scenery);
    BakedLevel level{.picture_size = pack_faces(faces)};
    level.picture.resize(static_cast<std::size_t>(level.picture_size.x) * level.picture_size.y);
    const Time deadline = steady_now() + longest_bake;
    for (const Face& face : faces) paint_face(face, map.ground, deadline, level);
    // Small faces tend to stand in front of large ones, and a hidden pixel is not shaded.
    std::ranges::sort(faces, {}, [](const Face& face) { return face.size().x * face.size().y; });
    for (const Face& face : faces) add_triangles(face, level);
    return level;
}

}  // namespace throng::arena::client
