#include "timeline/hit_test.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace throng::detail {
namespace {

using Triple = std::array<double, 3>;

constexpr double missed = std::numeric_limits<double>::infinity();

Triple triple_of(const Point& point) {
    return {point[0], point[1], point[2]};
}

/// `a` and so many times `b`.
Triple plus(const Triple& a, double times, const Triple& b) {
    return {a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]};
}

double dot(const Triple& a, const Triple& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Triple cross(const Triple& a, const Triple& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Turns a vector back by a quaternion of any length.
Triple unturned(const Triple& vector, const std::array<float, 4>& rotation) {
    const Triple axis{-rotation[0], -rotation[1], -rotation[2]};
    const double w = rotation[3];
    const double norm = dot(axis, axis) + w * w;
    if (norm == 0) return vector;
    return plus(vector, 2 / norm, cross(axis, plus(cross(axis, vector), w, vector)));
}

// These give how far along a line it first is inside a shape about the origin, from 0 on.

double enter_ball(const Triple& from, const Triple& direction, double radius) {
    const double outside = dot(from, from) - radius * radius;
    if (outside <= 0) return 0;
    const double towards = -dot(from, direction);
    const double discriminant = towards * towards - dot(direction, direction) * outside;
    return towards > 0 && discriminant >= 0 ? outside / (towards + std::sqrt(discriminant)) : missed;
}

double enter_capsule(const Triple& from, const Triple& direction, const Triple& axis, double radius) {
    const double ends =
        std::min(enter_ball(from, direction, radius), enter_ball(plus(from, -1, axis), direction, radius));
    const double square = dot(axis, axis);
    if (square == 0) return ends;
    const auto across = [&](const Triple& vector) { return plus(vector, -dot(vector, axis) / square, axis); };
    const double side = enter_ball(across(from), across(direction), radius);
    if (side == missed) return ends;
    const double height = dot(plus(from, side, direction), axis);
    return height >= 0 && height <= square ? std::min(side, ends) : ends;
}

double enter_box(const Triple& from, const Triple& direction, const Triple& half_size) {
    double enters = 0;
    double leaves = missed;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (!(std::abs(from[axis]) <= half_size[axis])) return missed;
            continue;
        }
        const double middle = -from[axis] / direction[axis];
        const double half = half_size[axis] / std::abs(direction[axis]);
        if (std::isnan(middle + half)) return missed;
        enters = std::max(enters, middle - half);
        leaves = std::min(leaves, middle + half);
    }
    if (enters > leaves) return missed;
    return enters;
}

float between(float a, float b, double share) {
    return static_cast<float>(a + (b - a) * share);
}

}  // namespace

void Bounds::add(const HitShape& shape, const Point& origin) {
    if (shape.kind == HitShape::Kind::none) return;
    const bool is_box = shape.kind == HitShape::Kind::box;
    const float radius =
        is_box ? std::hypot(shape.second[0], shape.second[1], shape.second[2]) : shape.radius;
    const Point& other = is_box ? shape.first : shape.second;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], origin[axis] + std::min(shape.first[axis], other[axis]) - radius);
        high[axis] = std::max(high[axis], origin[axis] + std::max(shape.first[axis], other[axis]) + radius);
    }
}

Point between(const Point& a, const Point& b, double share) {
    return {between(a[0], b[0], share), between(a[1], b[1], share), between(a[2], b[2], share)};
}

HitShape between(const HitShape& a, const HitShape& b, double share) {
    if (a.kind != b.kind) return a;
    HitShape shape{a.kind, between(a.first, b.first, share), between(a.second, b.second, share),
                   between(a.radius, b.radius, share)};
    float agreement = 0;
    for (std::size_t i = 0; i < 4; ++i) agreement += a.rotation[i] * b.rotation[i];
    for (std::size_t i = 0; i < 4; ++i)
        shape.rotation[i] = between(a.rotation[i], agreement < 0 ? -b.rotation[i] : b.rotation[i], share);
    return shape;
}

HitTest::HitTest(const Ray& ray) : from_(triple_of(ray.from)), radius_(ray.radius) {
    const Triple span = plus(triple_of(ray.to), -1, from_);
    length_ = std::sqrt(dot(span, span));
    is_sound_ = std::isfinite(length_) && std::isfinite(radius_) && radius_ >= 0;
    if (length_ > 0) direction_ = plus({}, 1 / length_, span);
}

bool HitTest::may_hit(const Bounds& bounds, double margin) const {
    const Triple half = plus({}, 0.5, plus(triple_of(bounds.high), -1, triple_of(bounds.low)));
    const Triple from = plus(from_, -1, plus(triple_of(bounds.low), 1, half));
    return enter_box(from, direction_, plus(half, radius_ + margin, {1, 1, 1})) <= length_;
}

void HitTest::test(const HitShape& shape, const Point& origin, double margin, const Hit& candidate) {
    const Triple from = plus(plus(from_, -1, triple_of(origin)), -1, triple_of(shape.first));
    double distance = missed;
    if (shape.kind == HitShape::Kind::capsule) {
        const Triple axis = plus(triple_of(shape.second), -1, triple_of(shape.first));
        distance = enter_capsule(from, direction_, axis, shape.radius + radius_ + margin);
    } else if (shape.kind == HitShape::Kind::box) {
        distance = enter_box(unturned(from, shape.rotation), unturned(direction_, shape.rotation),
                             plus(triple_of(shape.second), radius_ + margin, {1, 1, 1}));
    }
    if (!(distance <= length_) || (nearest_ && distance == length_)) return;
    length_ = distance;
    const Triple point = plus(from_, distance, direction_);
    nearest_ = candidate;
    nearest_->point = {static_cast<float>(point[0]), static_cast<float>(point[1]),
                       static_cast<float>(point[2])};
    nearest_->distance = static_cast<float>(distance);
}

}  // namespace throng::detail
