#pragma once

#include "geometry.hpp"

#include <throng/gameplay/movement.hpp>

namespace throng::gameplay {

/// A character's capsule on its way through one tick. A copy can try a way without taking it.
class Mover {
public:
    glm::vec3 place;
    /// Both lose what runs into an obstacle.
    glm::vec3 velocity;
    glm::vec3 knock_back;

    Mover(const Movement& movement, glm::vec3 start, const Collision& collision,
          const MovementOptions& options)
        : place(start),
          velocity(movement.velocity),
          knock_back(movement.knock_back, 0),
          collision_(&collision),
          options_(&options) {}

    /// Takes a step over open ground with two sweeps, one slanting up and one down, and gives the ground's
    /// velocity. If it is not that simple, it stays.
    std::optional<glm::vec3> glide(glm::vec3 motion, float slope_rise) {
        const float rise = std::min(slope_rise, options_->step_height);
        const glm::vec3 start = place;
        const glm::vec3 slant = motion + up * rise;
        if (collision_->sweep(options_->capsule, place, slant)) return {};
        place += slant;
        const auto [hit, share] = advance(-up * (2 * rise + near));
        if (hit && is_walkable(hit->normal) && hit->point.z <= start.z + options_->step_height)
            return hit->velocity;
        place = start;
        return {};
    }

    /// Follows the ground, along walls and up steps.
    void walk(glm::vec3 motion) {
        Mover stepping = *this;
        const float start = place.z;
        if (!slide(motion, true).met_step) return;
        if (!stepping.step_over(motion, std::max(start, place.z) + options_->step_height)) return;
        if (glm::dot(stepping.place - place, motion) > least_motion * glm::length(motion)) *this = stepping;
    }

    /// Returns whether it met ground.
    bool fly(glm::vec3 motion) { return slide(motion, false).on_foot; }

    /// Sinks by up to `reach` onto something that bears it, and gives the velocity of that. Otherwise it
    /// stays.
    std::optional<glm::vec3> settle(float reach) {
        const glm::vec3 start = place;
        const std::optional<Contact> hit = advance(-up * reach).hit;
        if (hit && (foothold(*hit) || (start.z - place.z < near && is_wedged()))) return hit->velocity;
        place = start;
        return {};
    }

    /// Moves with what it stands on. That is still where it was, so only what is at rest can be in the way.
    void ride(glm::vec3 motion) {
        const glm::vec3 start = place;
        const auto [hit, share] = advance(motion);
        const bool blocked = hit && hit->velocity == glm::vec3{0};
        place = blocked ? place + without(motion * (1 - share), hit->normal) : start + motion;
    }

    /// A gap this small counts as standing.
    static constexpr float near = 0.02F;

private:
    /// The gap that it keeps to everything, so that the next sweep starts free.
    static constexpr float skin = 0.003F;
    /// A slide leaves its surface by this much, so that rounding does not lead it back in.
    static constexpr float nudge = 0.0002F;
    static constexpr float least_motion = 0.0005F;
    static constexpr int max_slides = 5;

    struct Advance {
        std::optional<Contact> hit;
        float share;
    };

    struct Slide {
        /// What is left of the motion that was asked for, and the same as obstacles have turned it.
        glm::vec3 wanted;
        glm::vec3 motion;
        bool on_foot;
        /// It was turned by something that it touched low enough to step over.
        bool met_step = false;
        glm::vec3 last_wall{};
    };

    static glm::vec3 without(glm::vec3 vector, glm::vec3 normal) {
        return vector - normal * std::min(glm::dot(vector, normal), 0.0F);
    }

    /// Zero for a vertical one.
    static glm::vec3 levelled(glm::vec3 normal) {
        return glm::vec3{normal.x, normal.y, 0} / std::max(glm::length(glm::vec2{normal}), 1e-6F);
    }

    bool is_walkable(glm::vec3 normal) const {
        const float limit = options_->steepest_slope * normal.z;
        return normal.z > 0 && normal.x * normal.x + normal.y * normal.y <= limit * limit;
    }

    /// The height of the ground at a contact, if it can stand there. The normal of an edge says nothing about
    /// that, so a ray looks just behind it.
    std::optional<float> foothold(const Contact& hit) const {
        if (is_walkable(hit.normal)) return hit.point.z;
        if (hit.normal.z < 0.05F) return {};
        const auto top = collision_->cast(hit.point - levelled(hit.normal) * 0.05F + up * 0.1F, -up * 0.15F);
        if (!top || !is_walkable(top->normal)) return {};
        return top->point.z;
    }

    /// Whether steep faces hold it between them, or against the ground.
    bool is_wedged() const {
        constexpr float drop = 0.05F;
        Mover trial = *this;
        return trial.fly(-up * drop) || place.z - trial.place.z < drop / 5;
    }

    Advance advance(glm::vec3 motion) {
        Advance made{collision_->sweep(options_->capsule, place, motion), 1};
        if (made.hit) {
            const float approach = std::max(-glm::dot(motion, made.hit->normal), 1e-9F);
            made.share = std::max(made.hit->share - skin / approach, 0.0F);
        }
        place += motion * made.share;
        return made;
    }

    Slide slide(glm::vec3 motion, bool on_foot) {
        Slide way{motion, motion, on_foot};
        for (int count = 0; count < max_slides; ++count) {
            const auto [hit, share] = advance(way.motion);
            if (!hit) break;
            way.wanted *= 1 - share;
            way.motion *= 1 - share;
            turn(way, *hit);
            if (glm::dot(way.motion, way.motion) < least_motion * least_motion) break;
        }
        return way;
    }

    void turn(Slide& way, const Contact& hit) {
        const glm::vec3 normal = hit.normal;
        if (is_walkable(normal)) {
            way.on_foot = true;
            way.wanted.z = 0;
            way.motion.z = nudge - (normal.x * way.motion.x + normal.y * way.motion.y) / normal.z;
        } else if (way.on_foot) {
            way.met_step |= hit.point.z < place.z + options_->step_height - least_motion;
            // As a wall, a steep slope cannot be climbed.
            deflect(way, levelled(normal));
        } else if (way.wanted.z < 0 && foothold(hit)) {
            way = {.on_foot = true};
        } else {
            deflect(way, normal);
        }
    }

    void deflect(Slide& way, glm::vec3 wall) {
        const bool same_wall = glm::dot(wall, way.last_wall) > 0.99F;
        way.motion = without(same_wall ? way.motion : way.wanted, wall);
        velocity = without(velocity, wall);
        knock_back = without(knock_back, levelled(wall));
        if (!same_wall && glm::dot(way.motion, way.last_wall) < 0) follow_corner(way, wall);
        way.motion += wall * nudge;
        way.last_wall = wall;
    }

    void follow_corner(Slide& way, glm::vec3 wall) {
        const glm::vec3 across = glm::cross(wall, way.last_wall);
        const glm::vec3 corner = across / std::max(glm::length(across), 1e-6F);
        way.motion = corner * glm::dot(way.wanted, corner) + way.last_wall * nudge;
        velocity = corner * glm::dot(velocity, corner);
        knock_back = levelled(corner) * glm::dot(knock_back, corner);
    }

    /// Up, ahead and down again. Returns whether that ends on ground no higher than `highest`, or in the air.
    bool step_over(glm::vec3 motion, float highest) {
        const float start = place.z;
        advance(up * options_->step_height);
        slide(motion, true);
        const std::optional<Contact> hit = advance(up * (start - place.z)).hit;
        if (!hit) return true;
        const std::optional<float> height = foothold(*hit);
        return height && *height <= highest + skin;
    }

    const Collision* collision_;
    const MovementOptions* options_;
};

}  // namespace throng::gameplay
