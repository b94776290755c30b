#pragma once

#include <throng/world/trace.hpp>

#include <optional>

namespace throng::detail {

/// A box along the axes. It starts empty.
struct Bounds {
    Point low{1e30F, 1e30F, 1e30F};
    Point high{-1e30F, -1e30F, -1e30F};

    void add(const HitShape& shape, const Point& origin);
};

Point between(const Point& a, const Point& b, double share);
/// Shapes of different kinds are not blended.
HitShape between(const HitShape& a, const HitShape& b, double share);

/// Tests one ray against shapes, and keeps the nearest hit.
class HitTest {
public:
    explicit HitTest(const Ray& ray);

    /// False for a ray that is not finite, which must not be tested.
    bool is_sound() const { return is_sound_; }
    /// Whether it passes through bounds that are wider by `margin`, before its nearest hit.
    bool may_hit(const Bounds& bounds, double margin) const;
    /// `candidate` names the shape, which is taken as thicker by `margin`.
    void test(const HitShape& shape, const Point& origin, double margin, const Hit& candidate);

    const std::optional<Hit>& nearest() const { return nearest_; }

private:
    using Triple = std::array<double, 3>;

    Triple from_{};
    Triple direction_{1, 0, 0};
    double radius_;
    /// Up to the nearest hit so far.
    double length_ = 0;
    bool is_sound_;
    std::optional<Hit> nearest_;
};

}  // namespace throng::detail
