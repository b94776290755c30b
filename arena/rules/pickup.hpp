#pragma once

#include "arena/rules/fighter.hpp"

namespace throng::arena {

/// Health or ammunition. One of the level's comes back after it is taken. A dropped one falls as a simulated
/// proxy, rests as a dumb one, and is gone when it is taken or after a while.
struct Pickup : Actor {
    static constexpr float health = 35;
    static constexpr Duration return_time = std::chrono::seconds{15};

    /// On the ground; draw it above that.
    glm::vec3 position{};
    glm::vec3 velocity{};
    Goods goods = Goods::health;
    bool available = true;
    bool dropped = false;

    // On the server.
    static Ref<Pickup> place(World& world, const Map::Supply& supply);
    static Ref<Pickup> drop(World& world, glm::vec3 from, glm::vec3 toss, Goods goods);

    /// Whether taking it would give the fighter anything.
    bool is_wanted_by(const Fighter& fighter) const;

    void fall(Step step);
    void offer(Step step);
    void take() const;

    static constexpr auto replication() {
        return describe<Pickup>(
            "Pickup", ActorOptions{.remote_role = Role::dumb_proxy, .update_rate = 10},
            field<&Pickup::position>("position", quantize(-1024, 1024, 0.02), location, interpolated),
            field<&Pickup::velocity>("velocity", quantize(-100, 100, 0.1), simulated_only),
            field<&Pickup::goods>("goods", range(Goods::health, Goods::bullets)),
            field<&Pickup::available>("available"), field<&Pickup::dropped>("dropped"),
            multicast_rpc<&Pickup::take>("take", reliable), each_tick<&Pickup::fall>(simulated),
            each_tick<&Pickup::offer>);
    }

private:
    void give_to(Fighter& fighter);
};

/// The ammunition of a weapon.
constexpr Goods goods_for(Weapon weapon) {
    return static_cast<Goods>(static_cast<int>(weapon) + 1);
}

}  // namespace throng::arena
