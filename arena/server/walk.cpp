#include "arena/server/walk.hpp"

#include <numbers>

namespace throng::arena {
namespace {

constexpr float farthest_start = 400;

}  // namespace

Walk::Walk(World& world, int npcs) : world_(world) {
    npcs_.reserve(npcs);
    for (int i = 0; i < npcs; ++i) {
        npcs_.push_back({spawn_walker(), Wanderer{static_cast<std::uint32_t>(random_())}});
    }
}

void Walk::join(PlayerId player) {
    world_.possess(spawn_walker(), player);
}

void Walk::leave(PlayerId player) {
    world_.destroy(world_.possessed_by(player));
}

void Walk::step(Step step) {
    for (Npc& npc : npcs_) npc.walker->step(npc.mind.next(), step);
}

Ref<Walker> Walk::spawn_walker() {
    std::uniform_real_distribution place{-farthest_start, farthest_start};
    std::uniform_real_distribution heading{-std::numbers::pi_v<float>, std::numbers::pi_v<float>};
    const float x = place(random_);
    const float y = place(random_);
    return world_.spawn(Walker{.position = {x, y, ground_height(x, y)}, .yaw = heading(random_)});
}

}  // namespace throng::arena
