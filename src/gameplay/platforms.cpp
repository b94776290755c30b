#include <throng/gameplay/platforms.hpp>

#include "solid.hpp"

namespace throng {
namespace {

using gameplay::Solid;

/// In whole millimetres, which a rider's place holds exactly, so that it does not creep.
glm::vec3 offset_at(const Platform& platform, Tick tick) {
    return gameplay::round_to(platform.offset(tick), 1000);
}

Solid solid_before(const Platform& platform, Step step) {
    Box box = platform.box;
    box.centre += offset_at(platform, step.tick - 1);
    return Solid{box};
}

template <class Test>
std::optional<Contact> soonest(std::optional<Contact> first, std::span<const Platform> platforms, Step step,
                               Test test) {
    for (const Platform& platform : platforms) {
        const std::optional<Contact> hit = test(solid_before(platform, step));
        if (!gameplay::is_sooner(hit, first)) continue;
        first = hit;
        first->velocity =
            (offset_at(platform, step.tick) - offset_at(platform, step.tick - 1)) / step.seconds;
    }
    return first;
}

}  // namespace

std::optional<Contact> WithPlatforms::cast(glm::vec3 from, glm::vec3 motion) const {
    return soonest(fixed_.cast(from, motion), platforms_, step_,
                   [&](const Solid& solid) { return solid.cast(from, motion); });
}

std::optional<Contact> WithPlatforms::sweep(Capsule capsule, glm::vec3 from, glm::vec3 motion) const {
    return soonest(fixed_.sweep(capsule, from, motion), platforms_, step_,
                   [&](const Solid& solid) { return solid.sweep(capsule, from, motion); });
}

/// What is fixed has the last word, so that no platform presses a character through a wall.
glm::vec3 WithPlatforms::push_out(Capsule capsule, glm::vec3 place) const {
    for (const Platform& platform : platforms_)
        place = solid_before(platform, step_).push_out(capsule, place);
    return fixed_.push_out(capsule, place);
}

}  // namespace throng
