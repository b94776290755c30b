#include <throng/base/check.hpp>
#include <throng/gameplay/height_field.hpp>

#include "ground.hpp"
#include "open_ground.hpp"
#include "solid_grid.hpp"

namespace throng {

using gameplay::is_finite;
using gameplay::Solid;

void detail::check_scenery(const Scenery& scenery) {
    for (const Box& box : scenery.boxes) {
        check(is_finite(box.centre + box.size * glm::length(box.rotation)), "a box must be finite");
        check(box.size.x > 0 && box.size.y > 0 && box.size.z > 0, "a box needs a size above 0 on each axis");
    }
    const auto& [origin, spacing, columns, heights] = scenery.terrain;
    if (heights.empty()) return;
    check(columns >= 2 && heights.size() % columns == 0 && heights.size() / columns >= 2,
          "a terrain needs at least two whole rows of at least two heights");
    check(spacing > 0 && is_finite({origin, spacing}),
          "a terrain needs a finite origin, and a spacing above 0");
    for (const float height : heights) check(std::isfinite(height), "a terrain's heights must be finite");
}

struct HeightField::State {
    gameplay::Ground ground;
    gameplay::SolidGrid solids;
    gameplay::OpenGround open;

    explicit State(const Scenery& scenery)
        : ground(scenery.terrain), solids(scenery.boxes), open(solids.bounds()) {
        for (const Box& box : scenery.boxes) open.add(Solid{box}.bounds());
    }
};

HeightField::HeightField(const Scenery& scenery) {
    detail::check_scenery(scenery);
    state_ = std::make_unique<State>(scenery);
}

HeightField::~HeightField() = default;
HeightField::HeightField(HeightField&& other) noexcept = default;
HeightField& HeightField::operator=(HeightField&& other) noexcept = default;

std::optional<Contact> HeightField::cast(glm::vec3 from, glm::vec3 motion) const {
    std::optional<Contact> first = state_->ground.cast(from, motion);
    state_->solids.find_sooner(first, {0, 0}, from, motion,
                               [&](const Solid& solid) { return solid.cast(from, motion); });
    return first;
}

std::optional<Contact> HeightField::sweep(Capsule capsule, glm::vec3 from, glm::vec3 motion) const {
    std::optional<Contact> first = state_->ground.cast(from, motion);
    const float reach = capsule.radius + std::max(std::abs(motion.x), std::abs(motion.y));
    if (state_->open.is_open(from, reach)) return first;
    state_->solids.find_sooner(first, capsule, from, motion,
                               [&](const Solid& solid) { return solid.sweep(capsule, from, motion); });
    return first;
}

glm::vec3 HeightField::push_out(Capsule capsule, glm::vec3 place) const {
    // Leaving one box can mean entering the next.
    constexpr int max_rounds = 4;
    place = state_->ground.push_out(place);
    if (state_->open.is_open(place, capsule.radius) || !is_finite(place)) return place;
    for (int round = 0; round < max_rounds; ++round) {
        const glm::vec3 before = place;
        state_->solids.each_near(gameplay::bounds_of(capsule, place, place),
                                 [&](const Solid& solid) { place = solid.push_out(capsule, place); });
        if (place == before) break;
        place = state_->ground.push_out(place);
    }
    return place;
}

}  // namespace throng
