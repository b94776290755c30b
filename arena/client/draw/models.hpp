#pragma once

// What things look like, built of boxes.

#include "arena/client/draw/skeleton.hpp"

namespace throng::arena::client {

void draw_body(Shapes& shapes, const Pose& pose, const Paint& armour);
void draw_weapon(Shapes& shapes, const Mount& mount, Weapon weapon, float sun);
/// A rocket is about `length` long.
void draw_rocket(Shapes& shapes, const Mount& mount, float length, Colour colour);
void draw_blade(Shapes& shapes, const Mount& mount, float spin, Colour colour);
void draw_goods(Shapes& shapes, const Mount& mount, Goods goods, Colour colour);
void draw_lift(Shapes& shapes, const Box& box);
/// The edges of an upright box.
void draw_cage(Shapes& shapes, glm::vec3 centre, glm::vec3 size, Colour colour);

/// A dark patch on whatever is below.
void draw_blob_shadow(Shapes& shapes, glm::vec3 place, float radius, const Collision& solid);
/// The shadow of each limb, where the sun throws it.
void draw_sun_shadow(Shapes& shapes, const Pose& pose, float sun, const Collision& solid);

}  // namespace throng::arena::client
