#include "solid.hpp"

#include <limits>

namespace throng::gameplay {
namespace {

constexpr float touching = 1e-4F;
constexpr int max_advances = 16;

/// A capsule along the axes of a box: all that is within `radius` of a segment.
struct Spine {
    glm::vec3 start;
    glm::vec3 span;
    float radius;
};

struct Separation {
    float gap;  ///< Negative for an overlap.
    glm::vec3 normal;
    glm::vec3 point;
};

Spine spine_of(Capsule capsule, glm::vec3 from_centre, const glm::mat3& axes) {
    const float length = std::max(capsule.height - 2 * capsule.radius, 0.0F);
    return {(from_centre + up * capsule.radius) * axes, (up * length) * axes, capsule.radius};
}

/// A quick test that settles most queries: whether the capsule stays beyond one face all along a motion.
bool stays_clear(const Spine& spine, glm::vec3 motion, glm::vec3 half) {
    const auto gap = [&](int axis) {
        const float middle = spine.start[axis] + (spine.span[axis] + motion[axis]) / 2;
        return std::abs(middle) - (std::abs(spine.span[axis]) + std::abs(motion[axis])) / 2 - half[axis];
    };
    return std::max(std::max(gap(0), gap(1)), gap(2)) > spine.radius + touching;
}

/// The point of the segment that is nearest to the box. The squared distance has a derivative that only
/// rises, and is linear between the planes of the faces, so its zero is found exactly.
glm::vec3 nearest_on(const Spine& spine, glm::vec3 half) {
    struct Sample {
        float share;
        float derivative;
    };
    const auto sample = [&](float share) {
        const glm::vec3 point = spine.start + spine.span * share;
        return Sample{share, glm::dot(point - glm::clamp(point, -half, half), spine.span)};
    };
    Sample low = sample(0);
    if (low.derivative >= 0) return spine.start;
    Sample high = sample(1);
    if (high.derivative < 0) return spine.start + spine.span;
    for (int axis = 0; axis < 3; ++axis) {
        if (spine.span[axis] == 0) continue;
        for (const float plane : {-half[axis], half[axis]}) {
            const float share = (plane - spine.start[axis]) / spine.span[axis];
            if (share <= low.share || share >= high.share) continue;
            const Sample between = sample(share);
            (between.derivative < 0 ? low : high) = between;
        }
    }
    const float zero = low.derivative / (low.derivative - high.derivative);
    return spine.start + spine.span * glm::mix(low.share, high.share, zero);
}

/// For a segment that enters the box: the face through which it leaves soonest.
Separation nearest_exit(const Spine& spine, glm::vec3 half, glm::vec3 point) {
    Separation best{std::numeric_limits<float>::lowest(), up, point};
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            const float deepest = side * spine.start[axis] + std::min(side * spine.span[axis], 0.0F);
            const float gap = deepest - spine.radius - half[axis];
            if (gap <= best.gap) continue;
            best = {gap, {}, point};
            best.normal[axis] = side;
        }
    }
    return best;
}

Separation separation_of(const Spine& spine, glm::vec3 half) {
    const glm::vec3 on_spine = nearest_on(spine, half);
    const glm::vec3 on_box = glm::clamp(on_spine, -half, half);
    const float distance = glm::distance(on_spine, on_box);
    if (distance < touching) return nearest_exit(spine, half, on_box);
    return {distance - spine.radius, (on_spine - on_box) / distance, on_box};
}

/// The normal of the face that a point on the box is in, of those that face a motion.
glm::vec3 face_at(glm::vec3 point, glm::vec3 half, glm::vec3 motion) {
    glm::vec3 normal{};
    float outermost = std::numeric_limits<float>::lowest();
    for (int axis = 0; axis < 3; ++axis) {
        const float side = -glm::sign(motion[axis]);
        const float outside = side * point[axis] - half[axis];
        if (side == 0 || outside <= outermost) continue;
        outermost = outside;
        normal = {};
        normal[axis] = side;
    }
    return normal;
}

}  // namespace

Solid::Solid(const Box& box)
    : centre_(box.centre),
      half_(box.size / 2.0F),
      axes_(glm::mat3_cast(glm::normalize(box.rotation))),
      tag_(box.tag) {}

Bounds Solid::bounds() const {
    const glm::vec3 reach =
        glm::abs(axes_[0]) * half_.x + glm::abs(axes_[1]) * half_.y + glm::abs(axes_[2]) * half_.z;
    return {centre_ - reach, centre_ + reach};
}

std::optional<Contact> Solid::cast(glm::vec3 from, glm::vec3 motion) const {
    const glm::vec3 start = (from - centre_) * axes_;
    const glm::vec3 span = motion * axes_;
    const std::optional<Stretch> inside = Bounds{-half_, half_}.clip(start, span);
    if (!inside || inside->begin <= 0) return {};
    const glm::vec3 normal = face_at(start + span * inside->begin, half_, span);
    return Contact{inside->begin, from + motion * inside->begin, axes_ * normal, {}, tag_};
}

/// The gap is convex along the way, so Newton's method never passes the contact.
std::optional<Contact> Solid::sweep(Capsule capsule, glm::vec3 from, glm::vec3 motion) const {
    const Spine spine = spine_of(capsule, from - centre_, axes_);
    const glm::vec3 span = motion * axes_;
    if (stays_clear(spine, span, half_)) return {};
    float share = 0;
    for (int advance = 0; share <= 1; ++advance) {
        const Separation now = separation_of({spine.start + span * share, spine.span, spine.radius}, half_);
        const float approach = -glm::dot(span, now.normal);
        if (!(approach > 1e-6F)) return {};
        if (now.gap < touching || advance == max_advances)
            return Contact{share, centre_ + axes_ * now.point, axes_ * now.normal, {}, tag_};
        share += now.gap / approach;
    }
    return {};
}

glm::vec3 Solid::push_out(Capsule capsule, glm::vec3 place) const {
    const Spine spine = spine_of(capsule, place - centre_, axes_);
    if (stays_clear(spine, {}, half_)) return place;
    const Separation now = separation_of(spine, half_);
    return now.gap < -touching ? place - axes_ * now.normal * now.gap : place;
}

}  // namespace throng::gameplay
