#include "bench/aim/fighter.hpp"

#include <throng/world/world.hpp>

namespace throng::bench::aim {

void Fighter::step(const Trigger& trigger, Step step) {
    const Field& field = world().context<Field>();
    if (trigger.fire && !step.replaying()) {
        const Move& look = trigger.move;
        const glm::vec3 eye = movement.position + glm::vec3{0, 0, eye_height};
        const glm::vec3 direction{std::cos(look.yaw) * std::cos(look.pitch),
                                  std::sin(look.yaw) * std::cos(look.pitch), std::sin(look.pitch)};
        const glm::vec3 end = eye + 100.0F * direction;
        const Ray ray{.from = {eye.x, eye.y, eye.z}, .to = {end.x, end.y, end.z}, .ignore = handle()};
        field.on_shot({step.input, eye, direction, world().trace(ray).has_value()});
    }
    movement.step(trigger.move, step, field.ground);
}

}  // namespace throng::bench::aim
