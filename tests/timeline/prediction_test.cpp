#include <gmock/gmock.h>
#include <throng/world/runtime.hpp>

#include "support/course.hpp"

namespace prediction_test {

using namespace test_course;

struct Prediction : testing::Test, Course {
    /// Changes direction every few frames.
    static void weave(Racer& racer) {
        racer.keys.forward = static_cast<float>(racer.keys.number / 7 % 5 - 2) / 2;
        racer.keys.yaw = static_cast<float>(racer.keys.number) * 0.1F;
    }
};

TEST_F(Prediction, TheOwnerMovesAtOnce) {
    Racer& racer = enter(far);
    racer.keys.forward = 1;
    play(45ms);
    EXPECT_GT(racer.copy->position.x, 0);
    EXPECT_GT(racer.drawn_x(), 0);
    EXPECT_EQ(racer.truth->position.x, 0);
    EXPECT_TRUE(racer.world().is_predicted(racer.copy));
    EXPECT_EQ(racer.world().heard_location(racer.copy), Point{});
}

TEST_F(Prediction, ACleanLinkGivesNoCorrectionAtAll) {
    Racer& racer = enter(far);
    const std::uint64_t replayed = racer.client->stats().timeline.ticks_replayed;
    play(60s, [&] { weave(racer); });
    EXPECT_EQ(racer.client->stats().timeline.corrections, 0U);
    EXPECT_EQ(racer.client->stats().timeline.ticks_replayed, replayed);
    EXPECT_EQ(server().stats().inputs.stand_ins, 0U);
}

TEST_F(Prediction, LossIsBridgedByRepeats) {
    Racer& racer = enter(far_and_lossy);
    play(120s, [&] { weave(racer); });
    EXPECT_LE(racer.corrections.size(), 2U);
}

TEST_F(Prediction, BothSidesRoundTheMembersAndKnowAnInputByOneName) {
    Racer& racer = enter(far);
    racer.keys.forward = 1;
    play(1s);
    racer.keys.forward = 0;
    play(1s);
    EXPECT_EQ(racer.copy->position.x, racer.truth->position.x);
    EXPECT_FLOAT_EQ(racer.truth->position.x * 5, std::round(racer.truth->position.x * 5)) << "0.2033 a tick";
    const Notes::Ran& ran = notes(world()).inputs.back();
    const Notes::Ran& predicted_run = notes(racer.world()).inputs.at(ran.keys.number);
    EXPECT_EQ(predicted_run.step.input, ran.step.input);
    EXPECT_EQ(predicted_run.step.tick, ran.step.tick);
}

TEST_F(Prediction, AKnockBackIsAppliedOnceWithOneSmoothedCorrection) {
    Racer& racer = enter(far);
    Racer& twin = enter(far, {0, 5, 0});
    racer.keys.forward = twin.keys.forward = 1;
    play(1s);
    const float apart = racer.truth->position.x - twin.truth->position.x;
    racer.truth->kick = 20;
    Strides drawn;
    Strides simulated;
    play(2s, [&] {
        drawn.add(racer.drawn_x());
        simulated.add(racer.copy->position.x);
    });
    ASSERT_EQ(racer.corrections.size(), 1U);
    EXPECT_EQ(racer.corrections[0].actor, racer.truth.handle());
    EXPECT_NEAR(racer.corrections[0].distance, 2, 0.2);
    EXPECT_NEAR(racer.truth->position.x - twin.truth->position.x - apart, 20 / 0.3 / 30, 0.15);
    EXPECT_GT(simulated.most, 1.8) << "the simulation is not smoothed";
    EXPECT_LT(drawn.most, 0.2);
    EXPECT_NEAR(racer.drawn_x(), racer.copy->position.x, 0.21);
}

TEST_F(Prediction, WithoutSmoothingACorrectionShowsAtOnce) {
    Racer& racer = enter(far, {}, {.smoothing = 0s});
    racer.truth->position.x = 3;
    Strides drawn;
    play(1s, [&] { drawn.add(racer.drawn_x()); });
    EXPECT_EQ(drawn.most, 3);
}

TEST_F(Prediction, AMoveThatTheServerDoesNotMakeIsCorrectedAlthoughNothingChangesThere) {
    Racer& racer = enter(far);
    notes(world()).wall_x = 0;
    racer.keys.forward = 1;
    play(2s, [&] { ASSERT_LT(racer.copy->position.x, 4); });
    racer.keys.forward = 0;
    play(2s);
    EXPECT_EQ(racer.copy->position.x, 0);
    EXPECT_EQ(racer.drawn_x(), 0);
}

TEST_F(Prediction, ATeleportIsNeverSmoothedWhetherForeseenOrNot) {
    for (const bool foreseen : {false, true}) {
        Racer& racer = enter(far);
        notes(world()).portal_x = 5;
        if (foreseen) notes(racer.world()).portal_x = 5;
        racer.keys.forward = 1;
        play(2s, [&] { ASSERT_TRUE(racer.drawn_x() >= 0 || racer.drawn_x() < -90) << racer.drawn_x(); });
        EXPECT_LT(racer.drawn_x(), -90);
        EXPECT_EQ(racer.corrections.size(), foreseen ? 0U : 1U);
    }
}

TEST_F(Prediction, ATeleportThatLeadsElsewhereOnTheServerIsNotSmoothed) {
    Racer& racer = enter(far);
    notes(world()).portal_x = notes(racer.world()).portal_x = 5;
    notes(world()).portal_exit_x = -300;
    racer.keys.forward = 1;
    play(2s, [&] { ASSERT_TRUE(racer.drawn_x() >= -100 || racer.drawn_x() < -280) << racer.drawn_x(); });
    EXPECT_LT(racer.drawn_x(), -280);
}

TEST_F(Prediction, NotifyTellsOfACorrectionAndNotOfWhatWasForeseen) {
    Racer& racer = enter(far);
    racer.keys.fire = true;
    play(1s);
    EXPECT_EQ(racer.copy->ammo, 99);
    EXPECT_EQ(notes(racer.world()).ammo_changes, 0);
    racer.truth->ammo = 7;
    play(1s);
    EXPECT_EQ(racer.copy->ammo, 7);
    EXPECT_EQ(notes(racer.world()).ammo_changes, 1);
}

TEST_F(Prediction, OthersSeeThePlayerInterpolated) {
    Racer& racer = enter(far);
    Client& watcher = watch(far);
    racer.keys.forward = 1;
    play(2s);
    const auto copy = watcher.world().get<Runner>(racer.truth);
    EXPECT_FALSE(watcher.world().is_predicted(copy));
    EXPECT_LT(shown<&Runner::position>(copy).x, copy->position.x);
    EXPECT_LT(copy->position.x, racer.truth->position.x);
    EXPECT_LT(racer.truth->position.x, racer.copy->position.x);
}

TEST_F(Prediction, AnActorThatIsLetGoHoldsTheServersValuesAgain) {
    Racer& racer = enter(far);
    racer.keys.forward = 1;
    play(1s);
    world().unpossess(racer.truth);
    Strides drawn;
    play(1s, [&] { drawn.add(racer.drawn_x()); });
    EXPECT_FALSE(racer.world().is_predicted(racer.copy));
    EXPECT_EQ(racer.copy->position.x, racer.truth->position.x);
    EXPECT_EQ(racer.drawn_x(), racer.truth->position.x);
    EXPECT_GT(drawn.least, -0.2);
}

TEST_F(Prediction, ABallThatNobodyOwnsIsPushedAtOnceAndWithoutACorrection) {
    const auto ball = world().spawn(Ball{.position = {2, 0, 0}});
    Racer& racer = enter(far);
    const auto copy = racer.world().get<Ball>(ball);
    racer.keys.forward = 1;
    for (int i = 0; i < 200 && copy->speed == 0; ++i) advance_frame(frame);
    EXPECT_GT(copy->speed, 8);
    EXPECT_EQ(ball->speed, 0);
    play(3s);
    racer.keys.forward = 0;
    play(3s);
    EXPECT_THAT(racer.corrections, testing::IsEmpty());
    EXPECT_EQ(copy->position.x, ball->position.x);
}

TEST(WrongPredictions, AreUndoneAlsoForActorsThatNoBlockTellsOf) {
    for (const auto& [placed, pops] : {std::pair{true, false}, {true, true}, {false, false}}) {
        Course course;
        Racer& racer = course.enter(far);
        Level level{"pitch"};
        if (placed) level.place("ball", Ball{.position = {2, 0, 0}});
        racer.client->on_level([&](std::string_view) { racer.client->level_loaded(level); });
        course.server().change_level(level);
        const Handle ball =
            placed ? course.world().placed("ball") : course.world().spawn(Ball{.position = {2, 0, 0}});
        if (!placed) course.world().set_atomic_group(ball, 1);
        course.world().possess(course.world().spawn<Runner>(), racer.client->player());
        notes(course.world()).pushes_balls = false;
        notes(racer.world()).pops_balls = pops;
        course.play(2s);

        const auto copy = racer.world().get<Ball>(ball);
        racer.keys.forward = 1;
        course.play(500ms);
        ASSERT_TRUE(pops ? !copy : copy->position.x > 2.5);
        racer.keys.forward = 0;
        course.play(4s);
        ASSERT_TRUE(copy);
        EXPECT_EQ(copy->position.x, 2) << placed << pops;
    }
}

TEST_F(Prediction, AClientWithoutAnActorPredictsTheBallUntilItOptsOut) {
    const auto ball = world().spawn<Ball>();
    Client& watcher = watch(far);
    const auto copy = watcher.world().get<Ball>(ball);
    play(2s);
    ball->speed = 15;
    play(500ms);
    EXPECT_GT(copy->position.x, ball->position.x);
    EXPECT_EQ(watcher.stats().timeline.corrections, 1U);
    watcher.world().set_predicted(copy, false);
    play(100ms);
    EXPECT_LT(copy->position.x, ball->position.x);
    EXPECT_EQ(watcher.stats().timeline.lead, 0s);
}

/// Counts the ticks that it has been through, which no field holds.
struct Odometer final : Physics {
    void step(Step step) override {
        in_order &= last == 0 || step.tick == last + 1;
        last = step.tick;
        replayed += step.replaying() ? 1 : 0;
    }
    void save(std::vector<std::byte>& state) override {
        const Bytes bytes = std::as_bytes(std::span{&last, 1});
        state.insert(state.end(), bytes.begin(), bytes.end());
    }
    void restore(Bytes state) override {
        std::ranges::copy(state, std::as_writable_bytes(std::span{&last, 1}).begin());
    }

    Tick last = 0;
    bool in_order = true;
    int replayed = 0;
};

TEST(PredictedPhysics, IsSteppedOnBothSidesAndGoesBackForAReplay) {
    Odometer on_server;
    Odometer on_client;
    Course course;
    Racer& racer = course.enter(far);
    course.world().set_physics(&on_server);
    racer.world().set_physics(&on_client);
    course.play(1s);
    racer.truth->kick = 20;
    course.play(1s);
    EXPECT_EQ(on_server.last, course.world().tick());
    EXPECT_GT(on_client.last, on_server.last);
    EXPECT_GT(on_client.replayed, 5);
    EXPECT_TRUE(on_server.in_order && on_client.in_order);
}

TEST(PredictedValues, OutsideTheirFormatAreClampedWithAWarning) {
    Course course;
    std::string warning;
    course.server().on_warning([&](std::string_view text) { warning = text; });
    Racer& racer = course.enter(far);
    racer.truth->position.y = std::numeric_limits<float>::quiet_NaN();
    course.play(1s);
    EXPECT_THAT(warning, testing::HasSubstr("Runner.position"));
    EXPECT_EQ(racer.truth->position.y, 0);
    EXPECT_EQ(shown<&Runner::position>(racer.copy), racer.truth->position);
}

TEST(PredictedScripts, RunTimeTypesArePredictedShownAndHit) {
    using namespace runtime;
    const auto x_of = [](const Value& value) { return std::get<Point>(value)[0]; };
    const auto walk = [&](Object& self, const List& input, Step) {
        ASSERT_TRUE(
            self.set("at", Point{x_of(self.get("at")) + (std::get<bool>(input[0]) ? 0.333F : 0), 0, 0}));
    };
    const Type type = *define({.name = "Pawn",
                               .fields = {{.name = "at",
                                           .kind = Kind::vector3,
                                           .format = place_format,
                                           .location = true,
                                           .interpolated = true,
                                           .predicted = true}},
                               .input = InputStep{{{.name = "walks"}}, walk},
                               .hit_shapes = {[](const Object&) { return HitShape::sphere({}, 1); }}});
    Rig rig{*Schema::of<>({type}), {.conditions = far}};
    Client& client = rig.add_client();
    client.on_input(sampler(client.world(), [](Object&) { return List{true}; }));
    const Ref<Object> pawn = *spawn(rig.server().world(), Object{type});
    rig.server().on_join([&](PlayerId player) { rig.server().world().possess(pawn, player); });
    rig.advance(3 * second);

    const auto copy = client.world().get<Object>(pawn);
    EXPECT_GT(x_of(copy->get("at")), x_of(pawn->get("at")) + 1);
    EXPECT_NEAR(x_of(copy->shown("at")), x_of(copy->get("at")) - 0.17, 0.165);
    EXPECT_EQ(client.stats().timeline.corrections, 0U);
    EXPECT_TRUE(rig.server().world().trace({{-5, 0, 0}, {100, 0, 0}}));
}

}  // namespace prediction_test
