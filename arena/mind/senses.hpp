#pragma once

#include <throng/gameplay/sight.hpp>

#include "arena/rules/fighter.hpp"

namespace throng::arena {

/// What a bot believes about its opponent.
struct Foe {
    Ref<Fighter> fighter;
    /// Where it was last seen.
    glm::vec3 feet{};
    /// Judged by eye, so a change of course takes a while to sink in.
    glm::vec3 velocity{};
    /// Seconds since it was noticed, and since it was last seen.
    float known_for = 0;
    float hidden_for = 0;

    bool is_visible() const { return hidden_for == 0; }
    glm::vec3 chest() const { return feet + glm::vec3{0, 0, 1.1F}; }
};

/// Picks an opponent and keeps track of it. It reads only what every client is sent, and not through walls.
class Senses {
public:
    /// Call it once a tick.
    void look(const Fighter& self, glm::vec3 eye, glm::vec3 facing);

    const std::optional<Foe>& foe() const { return foe_; }

private:
    void track(glm::vec3 eye, const Collision& solid);
    void search(const Fighter& self, glm::vec3 eye, glm::vec3 facing, const Vision& vision);

    std::optional<Foe> foe_;
    float next_search_in_ = 0;
    float health_at_search_ = 0;
};

}  // namespace throng::arena
