#pragma once

#include <throng/gameplay/height_field.hpp>
#include <throng/gameplay/movement.hpp>

#include <functional>

namespace throng::bench::aim {

inline constexpr Capsule body_size{};
inline constexpr float eye_height = 1.6F;

struct Trigger {
    Move move;
    bool fire = false;

    static constexpr auto replication() {
        return describe<Trigger>("Trigger", field<&Trigger::move>("move"),
                                 field<&Trigger::fire>("fire", one_shot));
    }
};

struct Shot {
    InputId input;
    glm::vec3 eye;
    glm::vec3 direction;
    /// As this side's `World::trace` has it.
    bool hit;
};

/// The context of each world.
struct Field {
    const Collision& ground;
    /// Not told of replays.
    std::function<void(const Shot&)> on_shot = [](const Shot& /*shot*/) {};
};

struct Fighter : Actor {
    Movement movement;

    void step(const Trigger& trigger, Step step);
    static HitShape body(const Fighter& /*fighter*/) {
        return HitShape::capsule({0, 0, body_size.radius}, {0, 0, body_size.height - body_size.radius},
                                 body_size.radius);
    }

    static constexpr auto replication() {
        return describe<Fighter>("Fighter", component<&Fighter::movement>("movement"),
                                 each_tick<&Fighter::step>, hit_shape<&Fighter::body>);
    }
};

}  // namespace throng::bench::aim
