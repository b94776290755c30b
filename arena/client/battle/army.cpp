#include "arena/client/battle/army.hpp"

#include <throng/world/shown.hpp>

#include "arena/client/battle/land.hpp"
#include "arena/client/draw/models.hpp"

namespace throng::arena::client {
namespace {

// Where the picture is at most so many metres high, a soldier has this detail.
constexpr float limb_shadows_within = 20;
constexpr float figure_within = 48;
constexpr float middle_within = 190;

constexpr std::size_t most_figures = 72;
/// The camera is behind the player, and the scope should not look at those in between.
constexpr float scope_clearance = 5;

/// The background is sent to the metre, which would sink it in the ground or let it float.
glm::vec3 feet_of(const Soldier& soldier, Tier tier) {
    const glm::vec3 feet = shown<&Movement::position>(soldier);
    return tier == Tier::background ? glm::vec3{glm::vec2{feet}, land_height(feet)} : feet;
}

/// The background is sent no yaw, and mostly faces the enemy.
float yaw_of(const Soldier& soldier, Tier tier) {
    if (tier != Tier::background) return shown<&Movement::yaw>(soldier);
    return soldier.side == Side::west ? 0 : glm::pi<float>();
}

Colour uniform_of(const Soldier& soldier, const BattleFrame& frame) {
    return frame.marks.colour(frame.world, soldier.handle(), colour_of(soldier.side));
}

Silhouette far_silhouette(const Soldier& soldier, glm::vec3 feet, const BattleFrame& frame) {
    const Colour colour = uniform_of(soldier, frame);
    return {feet,
            {-homeward(soldier.side), 0},
            0,
            to_bytes(soldier.body.is_dead() ? glm::vec4{0.5F * colour, 0} : glm::vec4{colour, 1})};
}

Silhouette middle_silhouette(const Soldier& soldier, glm::vec3 feet, const BattleFrame& frame) {
    Silhouette silhouette = far_silhouette(soldier, feet, frame);
    const float yaw = yaw_of(soldier, frame.world.tier(soldier.handle()));
    silhouette.facing = {std::cos(yaw), std::sin(yaw)};
    // By its place, so that its legs move when it does, and nothing need be remembered.
    silhouette.stride = std::sin(1.9F * feet.x) * std::cos(1.9F * feet.y);
    return silhouette;
}

Sighting sighting_of_soldier(const Soldier& soldier, glm::vec3 feet, const BattleFrame& frame) {
    const Tier tier = frame.world.tier(soldier.handle());
    const Gaze gaze = soldier.handle() == frame.soldier.handle() ? frame.gaze : Gaze{yaw_of(soldier, tier)};
    return {feet, gaze.yaw, gaze.pitch, soldier.movement.grounded || tier != Tier::foreground,
            soldier.body.is_dead()};
}

void draw_ghost(Shapes& shapes, const Soldier& soldier) {
    const auto [radius, height] = soldier_movement.capsule;
    if (const std::optional<Point> heard = soldier.world().heard_location(soldier.handle()))
        draw_cage(shapes, to_vec3(*heard) + height / 2 * upwards, {2 * radius, 2 * radius, height}, white);
}

}  // namespace

void Army::muster(Shapes& shapes, const BattleFrame& frame, Minimap& minimap) {
    near_.clear();
    middle_.clear();
    far_.clear();
    const Frustum frustum{frame.camera};
    const float spread = frame.camera.spread();
    frame.world.each<Soldier>([&](const Soldier& soldier, Handle handle) {
        // The newest sample is good enough to rule most out, and far cheaper than `shown`.
        if (!soldier.body.is_dead()) minimap.plot(soldier.movement.position, soldier.side);
        if (!frustum.holds(soldier.movement.position, 10)) return;
        const glm::vec3 feet = feet_of(soldier, frame.world.tier(handle));
        if (!frustum.holds(feet + upwards, 2.5F)) return;
        const float picture = spread * glm::distance(feet, frame.camera.eye);
        if (picture < figure_within) {
            near_.push_back({&soldier, feet, picture});
        } else if (picture < middle_within) {
            middle_.push_back(middle_silhouette(soldier, feet, frame));
        } else {
            far_.push_back(far_silhouette(soldier, feet, frame));
        }
    });
    std::ranges::sort(near_, {}, &Near::picture);
    for (; near_.size() > most_figures; near_.pop_back())
        middle_.push_back(middle_silhouette(*near_.back().soldier, near_.back().feet, frame));
    draw_near(shapes, frame);
}

void Army::draw_near(Shapes& shapes, const BattleFrame& frame) {
    const Collision& ground = battlefield().ground;
    std::map<Handle, Figure> former = std::exchange(figures_, {});
    for (const auto& [soldier, feet, picture] : near_) {
        figures_.insert(former.extract(soldier->handle()));
        Figure& figure = figures_[soldier->handle()];
        if (figure.has_fallen() && !soldier->body.is_dead()) figure = {};
        figure.follow(sighting_of_soldier(*soldier, feet, frame), frame.seconds, ground);
        if (glm::distance(frame.camera.eye, figure.neck()) <
            (frame.scopes ? scope_clearance : nearest_figure))
            continue;
        figure.draw(shapes, uniform_of(*soldier, frame), Weapon::rifle);
        if (picture < limb_shadows_within) {
            figure.draw_shadows(shapes, ground);
        } else {
            figure.draw_rough_shadow(shapes, ground);
        }
        if (frame.marks.ghosts) draw_ghost(shapes, *soldier);
    }
}

void Army::react(const ShotCue& cue) {
    const auto figure = figures_.find(cue.actor);
    if (figure == figures_.end()) return;
    using enum ShotCue::Kind;
    if (cue.kind == fired || cue.kind == fired_afar) figure->second.recoil(0.6F);
    if (cue.kind == hit || cue.kind == hit_afar) figure->second.flinch();
}

}  // namespace throng::arena::client
