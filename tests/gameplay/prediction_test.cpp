#include "character.hpp"

#include <throng/session/rig.hpp>
#include <throng/throng.hpp>

namespace throng::prediction_test {

using namespace levels;
using namespace std::chrono_literals;

/// One side's level.
struct Surroundings {
    Place place;
    std::vector<Platform> platforms;
};

/// A game's own input, around the kit's.
struct Controls {
    Move move;
    bool dash = false;

    static constexpr auto replication() {
        return describe<Controls>("Controls", field<&Controls::move>("move"),
                                  field<&Controls::dash>("dash", one_shot));
    }
};

struct Runner : Actor {
    Movement movement;

    void step(const Controls& controls, Step step) {
        const auto& around = world().context<Surroundings>();
        if (controls.dash) movement.push({0, 6, 0});
        movement.step(controls.move, step, WithPlatforms{around.place.collision(), around.platforms, step});
    }

    static constexpr auto replication() {
        return describe<Runner>("Runner", component<&Runner::movement>("movement"), each_tick<&Runner::step>);
    }
};

enum class Footing { flat, slope, lift };

Surroundings surroundings(BackEnd back_end, Footing footing) {
    const auto bob = [](Tick tick) {
        return glm::vec3{0, 0, 3 - 3 * std::cos(static_cast<float>(tick) / 40)};
    };
    std::vector<Platform> lifts;
    if (footing == Footing::lift) lifts.push_back({{{0, 0, -0.25F}, {200, 200, 0.5F}}, bob});
    Scenery scenery = hillside(footing == Footing::slope ? 0.4F : 0);
    scenery.boxes = {between({-9, 6, 0}, {9, 7, 12}), between({-6, -9, 0}, {-3, 6, 0.3F})};
    return {{back_end, scenery}, lifts};
}

/// A player and an onlooker, each 200 ms from the server and back.
struct Match {
    Surroundings on_server;
    Surroundings on_client;
    Rig rig{Schema::of<Runner>(), {.conditions = {.delay = 100ms}}};
    Client& player = rig.add_client();
    Client& onlooker = rig.add_client();
    Ref<Runner> runner = rig.server().world().spawn<Runner>();
    Ref<Runner> mine = player.world().get<Runner>(runner);
    Ref<Runner> seen = onlooker.world().get<Runner>(runner);
    Controls controls;
    std::vector<Correction> corrections;

    Match(BackEnd back_end, Footing footing)
        : on_server(surroundings(back_end, footing)), on_client(surroundings(back_end, footing)) {
        rig.server().world().set_context(on_server);
        player.world().set_context(on_client);
        player.on_input([&] { return Controls{controls.move, std::exchange(controls.dash, false)}; });
        rig.advance_until([&] { return player.connected() && onlooker.connected(); });
        runner->movement.position.z = 3;
        rig.server().world().possess(runner, player.player());
        rig.server().set_view_target(onlooker.player(), runner);
        rig.advance(90);
        player.on_correction([&](const Correction& correction) { corrections.push_back(correction); });
    }

    /// The longest move of what the player draws, from one frame to the next at 120 a second.
    float longest_drawn_move(int frames) {
        float longest = 0;
        for (int frame = 0; frame < frames; ++frame) {
            const glm::vec3 before = shown<&Movement::position>(mine->movement);
            rig.advance_frame(Duration{1s} / 120);
            longest = std::max(longest, glm::distance(before, shown<&Movement::position>(mine->movement)));
        }
        return longest;
    }

    void stop() {
        controls = {};
        rig.advance(90);
    }
};

class Predicting : public ::testing::TestWithParam<BackEnd> {};
INSTANTIATE_TEST_SUITE_P(On, Predicting, both_back_ends());

TEST_P(Predicting, ACleanLinkGivesNoCorrection) {
    for (const Footing footing : {Footing::flat, Footing::slope, Footing::lift}) {
        Match match{GetParam(), footing};
        float travelled = 0;
        for (int tick = 0; tick < 600; ++tick) {
            const glm::vec3 before = match.runner->movement.position;
            const float yaw = static_cast<float>(tick) / 31;
            match.controls.move = {1, std::sin(3 * yaw), yaw, 0, tick % 47 == 0, tick % 100 < 30};
            match.controls.dash |= tick % 83 == 0;
            match.rig.advance();
            travelled += glm::distance(before, match.runner->movement.position);
        }
        EXPECT_GT(travelled, 70);
        EXPECT_EQ(match.corrections.size(), 0) << static_cast<int>(footing);
    }
}

TEST_P(Predicting, AKnockBackCountsOnceAndIsOneSmoothedCorrection) {
    for (const Footing footing : {Footing::flat, Footing::slope, Footing::lift}) {
        SCOPED_TRACE(static_cast<int>(footing));
        Match match{GetParam(), footing};
        match.controls.move.forward = 1;
        match.rig.advance(30);
        match.runner->movement.push({0, -9, 2});
        const float longest = match.longest_drawn_move(360);
        match.stop();

        ASSERT_EQ(match.corrections.size(), 1);
        EXPECT_GT(match.corrections[0].distance, 1);
        EXPECT_LT(longest, match.corrections[0].distance / 4);
        EXPECT_NEAR(match.runner->movement.position.y, -3, 0.05);
        EXPECT_EQ(glm::vec2{match.mine->movement.position}, glm::vec2{match.runner->movement.position});
    }
}

TEST_P(Predicting, NobodyDrawsATeleportWhoseFirstPacketIsLostInBetween) {
    Match match{GetParam(), Footing::flat};
    const auto set_loss = [&](double loss) {
        for (const Client* client : {&match.player, &match.onlooker})
            match.rig.set_conditions(*client, {.delay = 100ms, .loss = loss});
    };
    const auto drawn_x = [](Ref<Runner> runner) { return shown<&Movement::position>(runner->movement).x; };
    match.runner->movement.teleport({100, 0, 0});
    set_loss(1);
    match.rig.update_server();
    set_loss(0);
    for (int frame = 0; frame < 240; ++frame) {
        match.rig.advance_frame(Duration{1s} / 120);
        for (const float x : {drawn_x(match.mine), drawn_x(match.seen)})
            ASSERT_LT(std::min(std::abs(x), std::abs(x - 100)), 0.01) << x;
    }
    EXPECT_EQ(drawn_x(match.mine), 100);
    EXPECT_EQ(drawn_x(match.seen), 100);
}

TEST(PredictedMovement, OnlyTheOwnerHearsOfTheVelocity) {
    Match match{BackEnd::height_field, Footing::flat};
    match.controls.move = {.forward = 1, .yaw = -1};
    match.rig.advance(60);
    EXPECT_NEAR(glm::length(match.mine->movement.velocity), 5, 0.02);
    EXPECT_EQ(match.seen->movement.velocity, glm::vec3{0});
    EXPECT_NEAR(match.seen->movement.yaw, -1, 0.01);
    EXPECT_TRUE(match.seen->movement.grounded);
}

TEST(PredictedMovement, ARestlessPlayerUploadsUnder24Kilobits) {
    Match match{BackEnd::height_field, Footing::flat};
    const auto before = match.rig.traffic(match.player);
    for (int tick = 0; tick < 300; ++tick) {
        const auto time = static_cast<float>(tick);
        // Sticks and mouse never rest, it turns at up to 340 degrees a second, and it jumps every second.
        match.controls.move = {std::sin(time / 3), std::cos(time / 3), 2 * std::sin(time / 10),
                               std::sin(time / 20), tick % 30 == 0};
        match.rig.advance();
    }
    const auto after = match.rig.traffic(match.player);
    const auto bytes =
        after.up.bytes - before.up.bytes + udp_overhead * (after.up.datagrams - before.up.datagrams);
    EXPECT_LT(bytes * 8 / 10, 24'000);
}

}  // namespace throng::prediction_test
