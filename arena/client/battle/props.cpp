// What stands on the battlefield and never moves from its place.

#include "arena/client/battle/land.hpp"

namespace throng::arena::client {
namespace {

constexpr float shadows_within = 70;
constexpr float grass_within = 24;
constexpr float grass_spacing = 1.3F;
/// As a share of the picture's height: a box that is smaller is not drawn.
constexpr float smallest_cover = 0.004F;
constexpr float pole_height = 14;

glm::vec3 on_land(glm::vec2 place, float raised = 0) {
    return {place, land_height(place) + raised};
}

/// The box's outline on the ground, swept away from the sun.
void draw_cover_shadow(Shapes& shapes, const Box& box) {
    constexpr Colour shaded_ground{0.2F, 0.24F, 0.21F};
    const glm::vec2 half = glm::vec2{box.size} / 2.0F;
    const glm::vec2 thrown = -glm::vec2{to_sun} / to_sun.z * box.size.z / 2.0F;
    const auto at = [&](glm::vec2 offset) { return on_land(glm::vec2{box.centre} + offset, 0.03F); };
    const glm::vec2 left{-half.x, half.y};
    shapes.quad({at(left), at(left + thrown), at(thrown - half), at(-half)}, shaded_ground, shaded_ground);
    shapes.quad({at(-half), at(thrown - half), at(thrown - left), at(-left)}, shaded_ground, shaded_ground);
}

void draw_cover(Shapes& shapes, const BattleFrame& frame) {
    const Frustum frustum{frame.camera};
    const float spread = frame.camera.spread();
    for (const Box& box : battlefield().scenery.boxes) {
        const float size = std::max({box.size.x, box.size.y, box.size.z / 2});
        const float distance = glm::distance(box.centre, frame.camera.eye);
        if (size < smallest_cover * spread * distance || !frustum.holds(box.centre, 2 * size)) continue;
        const Colour colour = glm::mix(0.72F * material_of(box).colour, 0.8F * dust,
                                       std::min(1.0F, distance * frame.eye_and_fog().w));
        shapes.box({box.centre}, {}, box.size, {colour});
        if (spread * distance > 2 * shadows_within) continue;
        draw_cover_shadow(shapes, box);
        shapes.box({box.centre}, {0, 0, box.size.z / 2 - 0.06F}, {glm::vec2{box.size} + 0.14F, 0.16F},
                   {1.15F * colour});
    }
}

void draw_tuft(Shapes& shapes, glm::vec3 root, glm::vec3 across, float height) {
    constexpr Colour low{0.27F, 0.33F, 0.19F};
    constexpr Colour high{0.62F, 0.6F, 0.3F};
    for (const float lean : {-0.7F, 0.1F, 0.8F}) {
        const glm::vec3 tip = root + height * (lean * across + (1 - 0.4F * std::abs(lean)) * upwards);
        shapes.quad({root - 0.04F * across, root + 0.04F * across, tip, tip}, low, high);
    }
}

/// It gives the eye something to judge speed by, which the smooth land does not.
void draw_grass(Shapes& shapes, const Camera& camera) {
    constexpr int cells = static_cast<int>(grass_within / grass_spacing);
    const Frustum frustum{camera};
    const glm::ivec2 middle{glm::vec2{camera.eye} / grass_spacing};
    for (int y = middle.y - cells; y <= middle.y + cells; ++y) {
        for (int x = middle.x - cells; x <= middle.x + cells; ++x) {
            const glm::vec3 root =
                on_land(grass_spacing * (glm::vec2{x, y} + glm::vec2{scramble({x, y}), scramble({y, -x})}));
            const float nearness = std::min(1.0F, 3 * (1 - glm::distance(root, camera.eye) / grass_within));
            if (nearness <= 0 || !frustum.holds(root, 0.5F)) continue;
            const float height = 0.42F * nearness * (scramble({-y, x}) - bareness(root));
            if (height > 0.06F) draw_tuft(shapes, root, camera.right(), height);
        }
    }
}

/// The flag climbs its pole as the hold grows firm. From afar, all of it is larger than life.
void draw_post(Shapes& shapes, const BattleFrame& frame, int post, float clock) {
    constexpr int folds = 8;
    const glm::vec3 foot = battlefield().posts[post];
    const Colour colour = colour_of(frame.front.holder(post));
    const float scale = std::max(1.0F, frame.camera.spread() * glm::distance(foot, frame.camera.eye) / 300);
    const float firmness = static_cast<float>(std::abs(frame.front.holds[post])) / Front::firm_hold;
    shapes.box({foot}, {0, 0, scale * pole_height / 2}, scale * glm::vec3{0.22F, 0.22F, pole_height},
               {steel});
    const auto fold = [&](int index) {
        const float out = static_cast<float>(index) / folds;
        const float wave = 0.5F * out * std::sin(7 * out - 5 * clock + static_cast<float>(post));
        return foot + scale * glm::vec3{4 * out + wave, 4 * out - wave,
                                        pole_height * (0.62F + 0.26F * firmness) - 0.4F * out};
    };
    for (int index = 0; index < folds; ++index) {
        const glm::vec3 from = fold(index);
        const glm::vec3 to = fold(index + 1);
        const glm::vec3 half = 1.6F * scale * upwards;
        const Colour lit = colour * (0.55F + 0.7F * (to.x - from.x) / scale);
        shapes.quad({from - half, to - half, to + half, from + half}, lit, lit);
        shapes.quad({from + half, to + half, to - half, from - half}, lit, lit);
    }
}

/// Where the post is taken from.
void draw_capture_ring(Shapes& shapes, glm::vec2 centre, Colour colour) {
    constexpr int dashes = 28;
    for (int dash = 0; dash < dashes; ++dash) {
        const auto at = [&](float along, float outwards) {
            const float bearing = glm::two_pi<float>() * (static_cast<float>(dash) + along) / dashes;
            return on_land(
                centre + (capture_radius + outwards) * glm::vec2{std::cos(bearing), std::sin(bearing)},
                0.06F);
        };
        shapes.quad({at(0, -0.5F), at(0, 0), at(0.65F, 0), at(0.65F, -0.5F)}, colour, colour);
    }
}

}  // namespace

void draw_props(Shapes& shapes, const BattleFrame& frame, float clock) {
    draw_cover(shapes, frame);
    draw_grass(shapes, frame.camera);
    for (int post = 0; post < post_count; ++post) {
        draw_post(shapes, frame, post, clock);
        draw_capture_ring(shapes, battlefield().posts[post], 0.85F * colour_of(frame.front.holder(post)));
    }
}

}  // namespace throng::arena::client
