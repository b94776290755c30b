#pragma once

#include "actors.hpp"

#include <throng/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <deque>

/// Moves the bodies of one side's world with Bullet.
///
/// It makes Bullet's bodies anew in each tick, so that no cached contact outlives one. The fields are then
/// the whole state, a replay repeats the server exactly, and there is nothing to save. An engine that can
/// take a snapshot of its caches would keep its bodies, and put that snapshot in `save`.
class Yard final : public throng::Physics {
public:
    explicit Yard(throng::World& world) : world_(world) {
        bullet_.setGravity({0, 0, -10});
        world_.set_physics(this);
    }
    ~Yard() override { world_.set_physics(nullptr); }

    void step(throng::Step step) override {
        world_.each<Cart>([&](Cart& cart) { add(cart, cart_shape_, 100); });
        world_.each<Ball>([&](Ball& ball) { add(ball, ball_shape_, 10); });
        for (int part = 0; part < 4; ++part) bullet_.stepSimulation(step.seconds / 4, 0);
        for (btRigidBody& rigid : bodies_) {
            read_back(rigid);
            bullet_.removeRigidBody(&rigid);
        }
        bodies_.clear();
    }

    void save(std::vector<std::byte>& /*state*/) override {}
    void restore(throng::Bytes /*state*/) override {}

private:
    static btVector3 to_bullet(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
    static glm::vec3 to_glm(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

    void add(Body& body, btCollisionShape& shape, float mass) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& rigid = bodies_.emplace_back(mass, nullptr, &shape, inertia);
        const btQuaternion turn{body.rotation.x, body.rotation.y, body.rotation.z, body.rotation.w};
        rigid.setCenterOfMassTransform(btTransform{turn, to_bullet(body.position)});
        rigid.setLinearVelocity(to_bullet(body.velocity));
        rigid.setAngularVelocity(to_bullet(body.spin));
        rigid.setDamping(0.6F, 0.6F);
        rigid.setRollingFriction(0.02F);
        rigid.setUserPointer(&body);
        bullet_.addRigidBody(&rigid);
    }

    static void read_back(const btRigidBody& rigid) {
        const btQuaternion turn = rigid.getOrientation();
        *static_cast<Body*>(rigid.getUserPointer()) = {.position = to_glm(rigid.getCenterOfMassPosition()),
                                                       .rotation = {turn.w(), turn.x(), turn.y(), turn.z()},
                                                       .velocity = to_glm(rigid.getLinearVelocity()),
                                                       .spin = to_glm(rigid.getAngularVelocity())};
    }

    throng::World& world_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld bullet_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
    throng::BulletScenery floor_{bullet_, {.boxes = {{.centre = {0, 0, -1}, .size = {200, 200, 2}}}}};
    btBoxShape cart_shape_{{1, 0.75F, 0.4F}};
    btSphereShape ball_shape_{0.5F};
    std::deque<btRigidBody> bodies_;
};
