#pragma once

#include "geometry.hpp"

#include <throng/gameplay/scenery.hpp>

#include <array>
#include <limits>

namespace throng::gameplay {

/// Terrain as a surface, which is solid all the way down.
class Ground {
public:
    explicit Ground(const Terrain& terrain) : terrain_(terrain), per_metre_(1 / terrain.spacing) {
        if (terrain.heights.empty()) return;
        squares_ = {terrain.columns - 1, terrain.heights.size() / terrain.columns - 1};
        const glm::vec2 far_corner = terrain.origin + squares_ * terrain.spacing;
        bounds_ = {{terrain.origin, std::numeric_limits<float>::lowest()},
                   {far_corner, *std::max_element(terrain.heights.begin(), terrain.heights.end()) + 1}};
    }

    glm::vec3 push_out(glm::vec3 point) const {
        const glm::vec2 place = on_grid(point);
        if (!covers(place)) return point;
        return {point.x, point.y, std::max(point.z, facet_of(triangle_at(place)).height_at(place))};
    }

    std::optional<Contact> cast(glm::vec3 from, glm::vec3 motion) const {
        const glm::vec2 start = on_grid(from);
        const glm::vec2 end = on_grid(from + motion);
        if (!covers(start) || !covers(end) || !std::isfinite(from.z + motion.z))
            return cast_far(from, motion);
        const Triangle triangle = triangle_at(start);
        return triangle == triangle_at(end) ? meet(triangle, from, motion, {}) : cast_inside(from, motion);
    }

private:
    struct Triangle {
        int column;
        int row;
        /// 1 below the square's diagonal and 0 above: a number, since a branch on it could not be predicted.
        int below;

        bool operator==(const Triangle& other) const {
            return ((column ^ other.column) | (row ^ other.row) | (below ^ other.below)) == 0;
        }
    };

    /// The plane of a triangle, over the grid's coordinates.
    struct Facet {
        glm::vec2 corner;
        float height;
        glm::vec2 slope;

        float height_at(glm::vec2 place) const { return height + glm::dot(slope, place - corner); }
    };

    /// The shares of a motion at which a coordinate is whole.
    struct Crossings {
        float next = 2;
        float interval = 0;

        Crossings(float start, float span) {
            if (std::abs(span) < 1e-9F) return;
            const float behind = start - static_cast<float>(static_cast<int>(start));
            const float fraction = behind < 0 ? behind + 1 : behind;
            interval = 1 / std::abs(span);
            next = (span > 0 ? 1 - fraction : fraction) * interval;
        }

        void pass(float share) { next += next <= share ? interval : 0; }
    };

    glm::vec2 on_grid(glm::vec3 point) const { return (glm::vec2{point} - terrain_.origin) * per_metre_; }

    bool covers(glm::vec2 place) const {
        return place.x >= 0 && place.y >= 0 && place.x < squares_.x && place.y < squares_.y;
    }

    static Triangle triangle_at(glm::vec2 place) {
        const glm::ivec2 square{place};
        const glm::vec2 within = place - glm::vec2{square};
        return {square.x, square.y, static_cast<int>(within.x > within.y)};
    }

    Facet facet_of(Triangle triangle) const {
        const std::size_t columns = terrain_.columns;
        const float* const corner = &terrain_.heights[triangle.row * columns + triangle.column];
        const float middle = corner[columns - triangle.below * (columns - 1)];
        const std::array rises{middle - corner[0], corner[columns + 1] - middle};
        return {
            {triangle.column, triangle.row}, corner[0], {rises[1 - triangle.below], rises[triangle.below]}};
    }

    /// For the stretch of a ray that is over one triangle.
    std::optional<Contact> meet(Triangle triangle, glm::vec3 from, glm::vec3 motion, Stretch over) const {
        const Facet facet = facet_of(triangle);
        const glm::vec2 slope = facet.slope * per_metre_;
        const float gap = from.z - facet.height_at(on_grid(from));
        const float approach = glm::dot(slope, glm::vec2{motion}) - motion.z;
        if (gap > approach * over.end || approach <= 1e-6F) return {};
        const float share = std::max(gap / approach, over.begin);
        return Contact{share, from + motion * share, glm::normalize(glm::vec3{-slope, 1})};
    }

    std::optional<Contact> cast_far(glm::vec3 from, glm::vec3 motion) const {
        const auto inside = terrain_.heights.empty() ? std::nullopt : bounds_.clip(from, motion);
        if (!inside) return {};
        const float length = inside->end - inside->begin;
        std::optional<Contact> hit = cast_inside(from + motion * inside->begin, motion * length);
        if (hit) hit->share = inside->begin + hit->share * length;
        return hit;
    }

    /// Visits the triangles under the ray in order.
    std::optional<Contact> cast_inside(glm::vec3 from, glm::vec3 motion) const {
        const glm::vec2 start = on_grid(from);
        const glm::vec2 span = glm::vec2{motion} * per_metre_;
        // Rounding can leave the clipped part of an absurdly long ray anywhere.
        if (!(std::abs(span.x) + std::abs(span.y) + std::abs(start.x) + std::abs(start.y) < 1e6F)) return {};
        Crossings columns{start.x, span.x};
        Crossings rows{start.y, span.y};
        Crossings diagonals{start.x - start.y, span.x - span.y};
        for (float begin = 0; begin < 1;) {
            const float end = std::min(std::min(columns.next, rows.next), std::min(diagonals.next, 1.0F));
            const glm::vec2 middle = start + span * ((begin + end) / 2);
            if (end > begin && covers(middle)) {
                if (auto hit = meet(triangle_at(middle), from, motion, {begin, end})) return hit;
            }
            for (Crossings* const crossings : {&columns, &rows, &diagonals}) crossings->pass(end);
            begin = end;
        }
        return {};
    }

    Terrain terrain_;
    float per_metre_;
    glm::vec2 squares_{};
    Bounds bounds_;
};

}  // namespace throng::gameplay
