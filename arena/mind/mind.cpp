#include "arena/mind/mind.hpp"

#include "arena/rules/aim.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena {
namespace {

constexpr glm::vec3 eye_height{0, 0, 1.6F};
constexpr float jumps_a_second = 0.25F;
constexpr float chase_share = 0.5F;
constexpr float missile_trigger_within = 2.5F;

bool is_match_on(World& world) {
    const Ref<Bout> bout = find_bout(world);
    return bout && bout->playing;
}

}  // namespace

Command Mind::think(World& world, Handle steered) {
    if (const Ref<Fighter> self = world.get<Fighter>(steered)) latest_ = think(*self);
    return latest_;
}

Command Mind::think(const Fighter& self) {
    if (!life_ || life_->fighter != self.handle())
        life_ =
            Life{self.handle(), Gaze{self.movement.yaw}, Errands{atlas_->navigation_of(*stage_of(self).map)}};
    if (self.missile) return pilot(self, *self.missile);
    // A client hears of its missile a round trip after it has fired.
    if (self.piloting) return {.move = walk({})};

    const std::optional<Foe>& foe = life_->senses.foe();
    const bool saw_foe = foe && foe->is_visible();
    life_->senses.look(self, self.movement.position + eye_height, life_->gaze.direction());
    const bool fights =
        foe && foe->is_visible() && self.rounds_of(self.weapon) > 0 && is_match_on(self.world());
    if (saw_foe && foe && !foe->is_visible() && !is_needy(self) && dice_.chance(chase_share))
        life_->errands.chase(self, foe->feet);

    Command command = fights ? fight(self, *foe) : travel(self);
    command.move.jump |= life_->errands.is_stuck();
    life_->gunner.handle_weapons(self, fights ? &*foe : nullptr, dice_, command);
    return command;
}

Command Mind::travel(const Fighter& self) {
    const glm::vec2 way = life_->errands.follow(self, dice_);
    if (way != glm::vec2{0}) life_->gaze.turn_towards({way, 0}, dice_);
    Command command{.move = walk(way)};
    command.move.sprint = is_needy(self);
    return command;
}

Command Mind::fight(const Fighter& self, const Foe& foe) {
    Gaze& gaze = life_->gaze;
    const AimLine line{self.movement.position, gaze.yaw(), gaze.pitch(), stage_of(self).map->ground};
    gaze.turn_towards(Gunner::aim_point(self, foe) - line.camera(), dice_);
    const glm::vec2 errand = life_->errands.follow(self, dice_);
    Command command{.move = walk(life_->footwork.dodge(self, foe, errand, dice_)),
                    .fire = gaze.is_settled() && life_->gunner.may_fire(self, foe, line.muzzle())};
    command.move.jump = dice_.chance(jumps_a_second * thought_seconds);
    return command;
}

Command Mind::pilot(const Fighter& self, const Missile& missile) {
    life_->senses.look(self, missile.position, missile.heading);
    const std::optional<Foe>& foe = life_->senses.foe();
    if (!foe) return {.move = walk({})};
    const float distance = glm::distance(foe->chest(), missile.position);
    const glm::vec3 lead = glm::vec3{glm::vec2{foe->velocity}, 0} * std::min(distance / Missile::speed, 0.5F);
    life_->gaze.turn_towards(foe->chest() + lead - missile.position, dice_);
    return {.move = walk({}), .trigger = foe->is_visible() && distance < missile_trigger_within};
}

Move Mind::walk(glm::vec2 way) const {
    const Gaze& gaze = life_->gaze;
    const glm::vec2 ahead{std::cos(gaze.yaw()), std::sin(gaze.yaw())};
    const glm::vec2 axes{glm::dot(way, ahead), way.x * ahead.y - way.y * ahead.x};
    const glm::vec2 pressed = axes / std::max(glm::length(axes), 1.0F);
    return {.forward = pressed.x, .right = pressed.y, .yaw = gaze.yaw(), .pitch = gaze.pitch()};
}

std::string_view bot_name(std::size_t number) {
    constexpr std::array names{"Anvil",  "Bellows", "Cinder", "Dross", "Ember", "Flux",   "Gantry",
                               "Hammer", "Ingot",   "Jig",    "Kiln",  "Ladle", "Mantle", "Nickel",
                               "Ore",    "Pewter",  "Quench", "Rivet", "Slag",  "Tongs"};
    return names[number % names.size()];
}

}  // namespace throng::arena
