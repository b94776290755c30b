#pragma once

#include <map>

#include "arena/client/draw/effects.hpp"
#include "arena/client/draw/figure.hpp"
#include "arena/client/draw/frame.hpp"
#include "arena/client/draw/gunfire.hpp"

namespace throng::arena::client {

/// What the net overlay adds to the picture.
struct NetMarks {
    enum class Colouring : std::uint8_t { usual, role, tier };

    Colouring colouring = Colouring::usual;
    /// Cages stand where the server last said that actors are.
    bool ghosts = false;

    Colour colour(const World& world, Handle actor, Colour usual) const;
};

/// Turns a client's world into shapes. It only reads the actors, and draws them where they are `shown`.
class Scene {
public:
    void show(const Cue& cue, const Map& map);
    void show(const ShotCue& cue, const Map& map);
    void draw(Shapes& shapes, const Frame& frame, NetMarks marks);

    Flash flash() const { return effects_.flash(); }
    /// Where the player's last fighter is, while it is still to be seen.
    std::optional<glm::vec3> own_body() const;

private:
    void draw_fighters(Shapes& shapes, const Frame& frame);
    void draw_laser(Shapes& shapes, const Fighter& fighter, glm::vec3 muzzle, const Frame& frame) const;
    void draw_rockets(Shapes& shapes, const Frame& frame);
    void draw_blades(Shapes& shapes, const Frame& frame);
    void draw_pickups(Shapes& shapes, const Frame& frame) const;
    /// Notes where a projectile is, and returns where it was in the last frame.
    glm::vec3 track(Handle actor, glm::vec3 place);
    Colour marked(const Actor& actor, Colour usual) const;

    Effects effects_;
    Gunfire gunfire_;
    std::map<Handle, Figure> figures_;
    std::map<Handle, glm::vec3> places_;
    std::map<Handle, glm::vec3> last_places_;
    Handle own_fighter_;
    NetMarks marks_;
    /// Radians, for all that spins or bobs.
    float turn_ = 0;
};

/// Draws the lifts where they are at a moment.
void draw_lifts(Shapes& shapes, const Map& map, ViewTime time);

}  // namespace throng::arena::client
