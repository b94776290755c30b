#include <throng/bullet.hpp>

#include "vectors.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

namespace throng {
namespace {

using detail::to_bullet;
using detail::to_glm;

/// One of Bullet's callbacks, which meets only solid objects of some groups.
template <class Callback>
struct Filtered : Callback {
    using Callback::Callback;

    int mask = -1;

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return (proxy->m_collisionFilterGroup & mask) != 0 &&
               static_cast<const btCollisionObject*>(proxy->m_clientObject)->hasContactResponse();
    }
};

struct FirstInTheWay : Filtered<btCollisionWorld::ClosestConvexResultCallback> {
    using Filtered::Filtered;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool in_world_space) override {
        const btMatrix3x3& axes = result.m_hitCollisionObject->getWorldTransform().getBasis();
        const btVector3 normal = in_world_space ? result.m_hitNormalLocal : axes * result.m_hitNormalLocal;
        if (normal.dot(m_convexToWorld - m_convexFromWorld) >= 0) return m_closestHitFraction;
        return Filtered::addSingleResult(result, in_world_space);
    }
};

struct DeepestOverlap : Filtered<btCollisionWorld::ContactResultCallback> {
    const btCollisionObject* probe = nullptr;
    /// Bullet's distances are good to about a millimetre, and acting on less would make a character tremble.
    btScalar depth = 0.001F;
    btVector3 way_out{0, 0, 0};

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper* /*second*/, int /*part*/,
                             int /*index*/) override {
        if (-point.getDistance() <= depth) return 0;
        depth = -point.getDistance();
        way_out = point.m_normalWorldOnB * (first->getCollisionObject() == probe ? depth : -depth);
        return 0;
    }
};

bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

bool is_a_way(glm::vec3 from, glm::vec3 motion) {
    return is_finite(from + motion) && from + motion != from;
}

btCapsuleShapeZ shape_of(Capsule capsule) {
    return {capsule.radius, std::max(capsule.height - 2 * capsule.radius, 0.0F)};
}

btTransform pose_of(Capsule capsule, glm::vec3 place) {
    return btTransform{btMatrix3x3::getIdentity(), to_bullet(place) + btVector3{0, 0, capsule.height / 2}};
}

Contact hit_on(const btCollisionObject& object, btScalar share, const btVector3& point,
               const btVector3& normal) {
    Contact hit{
        static_cast<float>(share), to_glm(point), to_glm(normal.normalized()), {}, object.getUserIndex()};
    if (const btRigidBody* const body = btRigidBody::upcast(&object))
        hit.velocity = to_glm(body->getVelocityInLocalPoint(point - body->getCenterOfMassPosition()));
    return hit;
}

}  // namespace

std::optional<Contact> BulletCollision::cast(glm::vec3 from, glm::vec3 motion) const {
    if (!is_a_way(from, motion)) return {};
    Filtered<btCollisionWorld::ClosestRayResultCallback> first{to_bullet(from), to_bullet(from + motion)};
    first.mask = mask_;
    world_->rayTest(first.m_rayFromWorld, first.m_rayToWorld, first);
    if (!first.hasHit()) return {};
    return hit_on(*first.m_collisionObject, first.m_closestHitFraction, first.m_hitPointWorld,
                  first.m_hitNormalWorld);
}

std::optional<Contact> BulletCollision::sweep(Capsule capsule, glm::vec3 from, glm::vec3 motion) const {
    if (!is_a_way(from, motion)) return {};
    const btCapsuleShapeZ shape = shape_of(capsule);
    FirstInTheWay first{to_bullet(from), to_bullet(from + motion)};
    first.mask = mask_;
    world_->convexSweepTest(&shape, pose_of(capsule, from), pose_of(capsule, from + motion), first);
    if (!first.hasHit()) return {};
    return hit_on(*first.m_hitCollisionObject, first.m_closestHitFraction, first.m_hitPointWorld,
                  first.m_hitNormalWorld);
}

glm::vec3 BulletCollision::push_out(Capsule capsule, glm::vec3 place) const {
    // Leaving one object can mean entering the next.
    constexpr int max_rounds = 4;
    btCapsuleShapeZ shape = shape_of(capsule);
    btCollisionObject probe;
    probe.setCollisionShape(&shape);
    for (int round = 0; round < max_rounds && is_finite(place); ++round) {
        probe.setWorldTransform(pose_of(capsule, place));
        DeepestOverlap deepest;
        deepest.mask = mask_;
        deepest.probe = &probe;
        world_->contactTest(&probe, deepest);
        if (deepest.way_out.isZero()) break;
        place += to_glm(deepest.way_out);
    }
    return place;
}

}  // namespace throng
