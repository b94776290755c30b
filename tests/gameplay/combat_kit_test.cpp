#include <gmock/gmock.h>
#include <throng/gameplay/attribute.hpp>
#include <throng/gameplay/dead_reckoning.hpp>
#include <throng/gameplay/explosion.hpp>
#include <throng/gameplay/height_field.hpp>
#include <throng/gameplay/sight.hpp>
#include <throng/throng.hpp>

namespace combat_kit_test {

using namespace throng;
using namespace std::chrono_literals;

/// A floor, and a wall whose face is at x = 10.
const HeightField& yard() {
    static const HeightField field{{.boxes = {{.centre = {0, 0, -0.5}, .size = {200, 200, 1}},
                                              {.centre = {10.5, 0, 5}, .size = {1, 200, 10}}}}};
    return field;
}

struct Dummy {
    glm::vec3 position{};
    Attribute health{50};

    HitShape body() const { return HitShape::sphere({}, 0.5F); }  // NOLINT(*-to-static)

    static constexpr auto replication() {
        return describe<Dummy>("Dummy", field<&Dummy::position>("position", location),
                               component<&Dummy::health>("health"), hit_shape<&Dummy::body>);
    }
};

struct Disc : Actor {
    DeadReckoning flight;
    int bounces = 0;

    void step(Step step) {
        flight.run(step, {}, {}, [this](Projectile& projectile, Step leg, std::optional<glm::vec3>) {
            bounces +=
                projectile.fly(world(), yard(), leg.seconds, {.bounce = 1}) && !leg.replaying() ? 1 : 0;
            return true;
        });
    }

    static constexpr auto replication() {
        return describe<Disc>("Disc", component<&Disc::flight>("flight"), each_tick<&Disc::step>(simulated));
    }
};

struct Kit : testing::Test {
    Rig rig{Schema::of<Dummy, Disc>(), {.conditions = {.delay = 75ms}}};
    World& world = rig.server().world();
};

TEST_F(Kit, AProjectileStopsAtAWallOrBouncesOffIt) {
    Projectile stopped{{0, 0, 1}, {20, 0, 0}};
    EXPECT_FALSE(stopped.fly(world, yard(), 0.4F));
    EXPECT_FALSE(stopped.fly(world, yard(), 0.4F).value_or(Impact{.bounced = true}).bounced);
    EXPECT_NEAR(stopped.position.x, 10, 0.05);

    Projectile bounced{{0, 0, 1}, {20, 5, 0}};
    EXPECT_TRUE(bounced.fly(world, yard(), 1, {.bounce = 0.5F}).value_or(Impact{}).bounced);
    EXPECT_NEAR(glm::distance(bounced.velocity, {-10, 5, 0}), 0, 1e-4);
    EXPECT_NEAR(bounced.position.x, 5, 0.05);
}

TEST_F(Kit, AProjectileHitsActorsButNotItsInstigator) {
    const Handle shooter = world.spawn(Dummy{.position = {0, 0, 1}});
    const Handle victim = world.spawn(Dummy{.position = {5, 0.55F, 1}});
    rig.advance();
    Projectile shot{{0, 0, 1}, {20, 0, 0}, shooter};
    EXPECT_EQ(shot.fly(world, yard(), 1).value_or(Impact{}).actor, victim);
    EXPECT_NEAR(shot.position.x, 4.76, 0.01);
}

TEST_F(Kit, AProjectileHomesAlikeAtAnyRateAndKeepsItsSpeed) {
    for (const int steps : {1, 10, 100}) {
        Projectile shot{{0, 0, 1}, {0, -5, 0}};
        for (int i = 0; i < steps; ++i)
            shot.fly(world, yard(), 0.5F / static_cast<float>(steps), {}, glm::vec3{-1e5, 0, 1});
        EXPECT_NEAR(glm::length(shot.velocity), 5, 1e-3);
        EXPECT_NEAR(std::atan2(-shot.velocity.y, -shot.velocity.x), 1.5708 * std::exp(-1.5), 1e-3) << steps;
    }
}

TEST_F(Kit, DeadReckoningFliesAlikeOnAClientAndFollowsAFix) {
    Client& client = rig.add_client();
    rig.advance(30);
    Disc disc;
    disc.flight.launch({0, 0, 1}, {12, 3, 0}, {world.tick() + 1});
    const auto truth = world.spawn(disc);
    const auto copy = client.world().get<Disc>(truth);
    const Tick launched = world.tick();
    // Nothing is sent meanwhile, so the client's view time stands still.
    rig.advance(60);
    EXPECT_EQ(copy->bounces, 1);
    EXPECT_NEAR(copy->flight.shown_position().y, (copy->flight.view_time().ticks() - launched) / 10, 0.01);
    EXPECT_NEAR(copy->flight.shown_position().x, truth->flight.shown_position().x, 3);

    truth->flight.launch({-50, 0, 1}, {}, {world.tick() + 1});
    rig.advance(20);
    EXPECT_EQ(copy->flight.shown_position(), (glm::vec3{-50, 0, 1}));
}

TEST(Explosions, AreWholeInsideFallOffAndAreBlockedByWalls) {
    const Explosion burst{
        .centre = {8, 0, 0.9}, .inner_radius = 1, .outer_radius = 5, .damage = 100, .impulse = 10};
    const auto at = [&](float x) { return burst.effect_on({}, {x, 0, 0}, yard()); };
    EXPECT_EQ(at(7).damage, 100);
    EXPECT_NEAR(at(4.6F).damage, 50, 0.01);
    EXPECT_NEAR(at(4.6F).impulse.x, -5, 0.01);
    EXPECT_EQ(at(2).damage, 0);
    EXPECT_EQ(at(11.5F).damage, 0);
    EXPECT_EQ(at(8).impulse, (glm::vec3{0, 0, 10}));
}

TEST(Visions, NeedTheConeTheRangeAndAFreeLine) {
    const auto sees = [](glm::vec3 point) {
        return Vision{.range = 12, .half_angle = 0.5F}.sees({0, 0, 1}, {3, 0, 0}, point, yard());
    };
    EXPECT_TRUE(sees({9, 4, 1}));
    EXPECT_FALSE(sees({9, 6, 1}));
    EXPECT_FALSE(sees({-5, 0, 1}));
    EXPECT_FALSE(sees({11.5, 0, 1}));
    EXPECT_FALSE((Vision{.range = 5}.sees({0, 0, 1}, {1, 0, 0}, {6, 0, 1}, yard())));
}

TEST_F(Kit, AnAttributeIsClampedAndTellsBothSidesWhoChangedItByHowMuch) {
    Client& client = rig.add_client();
    const auto dummy = world.spawn<Dummy>();
    rig.advance(30);
    rig.server().set_camera(client.player(), Point{});
    rig.advance(30);
    const auto copy = client.world().get<Dummy>(dummy);
    std::array<std::vector<std::pair<float, Handle>>, 2> told;
    dummy->health.on_change = [&](const Attribute::Change& change) {
        told[0].emplace_back(change.delta, change.instigator);
    };
    copy->health.on_change = [&](const Attribute::Change& change) {
        told[1].emplace_back(change.delta, change.instigator);
    };

    for (const float delta : {5.0F, -20.0F, std::numeric_limits<float>::quiet_NaN(), -100.0F, 1e30F}) {
        dummy->health.change(delta, dummy);
        rig.advance();
    }
    dummy->health.set_maximum(10);
    rig.advance(10);
    const std::vector<std::pair<float, Handle>> expected{{-20, dummy}, {-30, dummy}, {50, dummy}, {-40, {}}};
    EXPECT_EQ(told[0], expected);
    EXPECT_EQ(told[1], expected);
    EXPECT_EQ(copy->health.value(), 10);
}

}  // namespace combat_kit_test
