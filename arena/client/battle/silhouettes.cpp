#include "arena/client/battle/silhouettes.hpp"

namespace throng::arena::client {
namespace {

/// As a share of the picture's height. A soldier that would be smaller is drawn larger than life.
constexpr float smallest_soldier = 0.006F;

constexpr const char* silhouette_vertex_source = R"(
uniform mat4 world_to_clip;
uniform vec4 eye_and_fog;
uniform vec4 dust;
uniform vec4 shadow_and_growth;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 swing_and_shadow;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec3 feet;
layout(location = 4) in vec3 facing_and_stride;
layout(location = 5) in vec4 team;
flat out vec3 colour;
void main() {
    vec3 to_eye = eye_and_fog.xyz - feet;
    float away = length(to_eye);
    vec3 facing = vec3(facing_and_stride.xy, 0);
    vec3 up = mix(vec3(0, 0, 0.05) - facing, vec3(0, 0, 1), team.a);
    vec3 across = normalize(cross(up, to_eye));
    vec3 offset = corner.x * across + corner.y * up + vec3(0, 0, 0.2 - 0.2 * team.a) +
                  team.a * (corner.z + swing_and_shadow.x * facing_and_stride.z) * facing;
    offset.xy += team.a * swing_and_shadow.y * shadow_and_growth.xy;
    gl_Position = world_to_clip * vec4(feet + max(1.0, away * shadow_and_growth.z) * offset, 1);
    colour = mix(paint.rgb + paint.a * team.rgb, dust.rgb, min(0.3, 0.4 * away * eye_and_fog.w));
})";

constexpr const char* silhouette_fragment_source = R"(
flat in vec3 colour;
out vec4 pixel;
void main() { pixel = vec4(colour, 1); })";

struct Corner {
    /// To the right as it is seen, up, and the way that it faces.
    glm::vec3 place;
    /// How far it goes with the stride, and away from the sun.
    float swing = 0;
    float shadow = 0;
    /// A colour of its own, and how much of the team's is added.
    glm::vec4 paint{};
};

void add_polygon(std::vector<Corner>& model, glm::vec4 paint, const std::vector<Corner>& corners) {
    for (std::size_t last = 2; last < corners.size(); ++last) {
        for (const std::size_t index : {std::size_t{0}, last - 1, last})
            model.emplace_back(corners[index]).paint = paint;
    }
}

std::vector<Corner> middle_model() {
    constexpr glm::vec4 armour{0, 0, 0, 1};
    constexpr glm::vec4 dark{0.7F * gunmetal, 0};
    std::vector<Corner> model;
    for (const float side : {-1.0F, 1.0F}) {
        add_polygon(model, {0.5F * gunmetal, 0.4F + 0.1F * side},
                    {{{0, 0.98F, 0}},
                     {{0.23F * side, 0.98F, 0}},
                     {{0.24F * side, 0, 0}, 0.4F * side},
                     {{0.07F * side, 0, 0}, 0.4F * side}});
    }
    add_polygon(model, armour,
                {{{-0.32F, 1.52F, 0}}, {{0.32F, 1.52F, 0}}, {{0.19F, 0.98F, 0}}, {{-0.19F, 0.98F, 0}}});
    add_polygon(model, {0.85F * steel, 0.15F},
                {{{-0.13F, 1.55F, 0}}, {{0.13F, 1.55F, 0}}, {{0.12F, 1.81F, 0}}, {{-0.12F, 1.81F, 0}}});
    add_polygon(model, dark, {{{0.1F, 1.42F, 0.05F}}, {{0.1F, 1.22F, 0.05F}}, {{0.1F, 1.38F, 1.05F}}});
    add_polygon(model, {0, 0, 0, 0.6F},
                {{{-0.32F, 1.5F, 0}}, {{-0.36F, 1.12F, 0.1F}}, {{0.1F, 1.3F, 0.45F}}});
    add_polygon(model, {0, 0, 0, 0.6F}, {{{0.32F, 1.5F, 0}}, {{0.38F, 1.1F, 0}}, {{0.1F, 1.25F, 0.2F}}});
    add_polygon(model, {0.2F, 0.24F, 0.21F, 0},
                {{{0, 0.04F, 0}}, {{0.2F, 0.1F, 0.25F}, 0, 1.6F}, {{-0.2F, 0.1F, -0.25F}, 0, 1.6F}});
    return model;
}

std::vector<Corner> far_model() {
    std::vector<Corner> model;
    add_polygon(model, {0, 0, 0, 1},
                {{{-0.26F, 0, 0}}, {{0.26F, 0, 0}}, {{0.36F, 1.7F, 0}}, {{-0.36F, 1.7F, 0}}});
    return model;
}

Mesh make_silhouette_mesh() {
    return {sizeof(Corner),
            {{3, GL_FLOAT, offsetof(Corner, place)},
             {2, GL_FLOAT, offsetof(Corner, swing)},
             {4, GL_FLOAT, offsetof(Corner, paint)}}};
}

}  // namespace

Silhouettes::Silhouettes()
    : shader_(silhouette_vertex_source, silhouette_fragment_source),
      middle_(make_silhouette_mesh()),
      far_(make_silhouette_mesh()) {
    middle_.load(middle_model());
    far_.load(far_model());
    for (Mesh* const mesh : {&middle_, &far_}) {
        mesh->allow_instances(sizeof(Silhouette), {{3, GL_FLOAT, offsetof(Silhouette, feet)},
                                                   {3, GL_FLOAT, offsetof(Silhouette, facing)},
                                                   {4, GL_UNSIGNED_BYTE, offsetof(Silhouette, colour)}});
    }
}

void Silhouettes::draw(const BattleFrame& frame, const std::vector<Silhouette>& middle,
                       const std::vector<Silhouette>& far) const {
    const float growth = smallest_soldier * frame.camera.spread() / soldier_movement.capsule.height;
    shader_.use(frame.camera.world_to_clip());
    shader_.set("eye_and_fog", frame.eye_and_fog());
    shader_.set("dust", {dust, 1});
    shader_.set("shadow_and_growth", {-glm::vec2{to_sun} / to_sun.z, growth, 0});
    glDisable(GL_CULL_FACE);
    middle_.draw_instances(middle);
    far_.draw_instances(far);
    glEnable(GL_CULL_FACE);
}

}  // namespace throng::arena::client
