#include "arena/client/battle/minimap.hpp"

namespace throng::arena::client {
namespace {

/// From (0, 0) in the south-west to just under (1, 1).
glm::vec2 share_of_field(glm::vec2 place) {
    return glm::clamp(place / (2 * Field::reach) + 0.5F, 0.0F, 0.999F);
}

}  // namespace

void Minimap::clear() {
    dots_.assign(std::size_t{width} * width, to_bytes({panel_colour, 0.75F}));
}

void Minimap::plot(glm::vec2 place, Side side) {
    const glm::ivec2 dot{share_of_field(place) * float{width}};
    dots_[dot.x + dot.y * width] = colours_[static_cast<std::size_t>(side)];
}

void Minimap::draw(const Canvas& canvas, const BattleFrame& frame) {
    texture_.load(glm::ivec2{width}, dots_.data());
    clear();
    const glm::vec2 corner{canvas.size().x - width - 16, 12};
    const auto on_map = [&](glm::vec2 place) {
        const glm::vec2 share = share_of_field(place);
        return corner + float{width} * glm::vec2{share.x, 1 - share.y};
    };
    canvas.image(corner, glm::vec2{width}, texture_);
    for (int post = 0; post < post_count; ++post) {
        const glm::vec2 at = on_map(battlefield().posts[post]);
        canvas.rectangle(at - 5.0F, {10, 10}, panel_colour);
        canvas.rectangle(at - 3.0F, {6, 6}, colour_of(frame.front.holder(post)));
    }
    if (!frame.soldier) return;
    const glm::vec2 own = on_map(frame.soldier->movement.position);
    canvas.line(own, own + 14.0F * glm::vec2{std::cos(frame.gaze.yaw), -std::sin(frame.gaze.yaw)}, amber);
    canvas.ring(own, 3, 3, amber);
}

}  // namespace throng::arena::client
