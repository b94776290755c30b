#include <throng/bullet.hpp>

#include "vectors.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <algorithm>
#include <deque>

namespace throng {

using detail::to_bullet;

struct BulletScenery::State {
    btCollisionWorld& world;
    /// Bullet refers to the heights, and copies none.
    Terrain terrain;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btCollisionObject> objects;

    State(btCollisionWorld& into, Terrain ground) : world(into), terrain(std::move(ground)) {}

    void add(std::unique_ptr<btCollisionShape> shape, const btTransform& pose, int tag) {
        btCollisionObject& object = objects.emplace_back();
        object.setCollisionShape(shapes.emplace_back(std::move(shape)).get());
        object.setWorldTransform(pose);
        object.setUserIndex(tag);
        constexpr int group = btBroadphaseProxy::StaticFilter;
        world.addCollisionObject(&object, group, btBroadphaseProxy::AllFilter ^ group);
    }

    void add_box(const Box& box) {
        const glm::quat turn = glm::normalize(box.rotation);
        add(std::make_unique<btBoxShape>(to_bullet(box.size / 2.0F)),
            btTransform{btQuaternion{turn.x, turn.y, turn.z, turn.w}, to_bullet(box.centre)}, box.tag);
    }

    void add_terrain() {
        constexpr int up_axis = 2;
        constexpr bool rising_diagonal = true;
        const int rows = static_cast<int>(terrain.heights.size()) / terrain.columns;
        const auto [lowest, highest] = std::minmax_element(terrain.heights.begin(), terrain.heights.end());
        auto shape = std::make_unique<btHeightfieldTerrainShape>(
            terrain.columns, rows, terrain.heights.data(), *lowest, *highest, up_axis, rising_diagonal);
        shape->setLocalScaling({terrain.spacing, terrain.spacing, 1});
        const glm::vec2 size = glm::vec2{terrain.columns - 1, rows - 1} * terrain.spacing;
        const glm::vec3 centre{terrain.origin + size / 2.0F, (*lowest + *highest) / 2};
        add(std::move(shape), btTransform{btMatrix3x3::getIdentity(), to_bullet(centre)}, -1);
    }
};

BulletScenery::BulletScenery(btCollisionWorld& world, const Scenery& scenery)
    : state_(std::make_unique<State>(world, scenery.terrain)) {
    detail::check_scenery(scenery);
    if (!scenery.terrain.heights.empty()) state_->add_terrain();
    for (const Box& box : scenery.boxes) state_->add_box(box);
}

BulletScenery::~BulletScenery() {
    for (btCollisionObject& object : state_->objects) state_->world.removeCollisionObject(&object);
}

}  // namespace throng
