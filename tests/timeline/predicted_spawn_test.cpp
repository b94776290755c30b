#include <gmock/gmock.h>

#include "support/course.hpp"

namespace predicted_spawn_test {

using namespace test_course;

struct PredictedSpawns : testing::Test, Course {
    PredictedSpawns() {
        racer.client->on_spawn_refused(
            [this](Handle actor, InputId) { refused.push_back(racer.world().contains(actor)); });
    }

    /// Fires, and returns the client's bullet in the frame that it appears.
    Ref<Bullet> fire() {
        racer.keys.fire = true;
        while (racer.keys.fire) advance_frame(frame);
        Ref<Bullet> bullet;
        racer.world().each<Bullet>([&](Bullet& each) { bullet = ref_to(each); });
        return bullet;
    }

    /// Its drawn path, while there is never a second one.
    Strides follow(Ref<Bullet> bullet, Duration span) {
        Strides drawn;
        play(span, [&] {
            ASSERT_EQ(racer.world().count<Bullet>(), 1U);
            drawn.add(shown<&Bullet::position>(bullet).x);
        });
        return drawn;
    }

    Notes& mine() const { return notes(racer.world()); }
    long flashes() const {
        return std::ranges::count_if(mine().inputs, [](const Notes::Ran& ran) { return ran.keys.fire; });
    }

    Racer& racer = enter(far);
    /// For each, whether the callback still found it.
    std::vector<bool> refused;
};

TEST_F(PredictedSpawns, AppearAtOnceAndBecomeTheServersWithoutAJump) {
    const Ref<Bullet> bullet = fire();
    ASSERT_TRUE(bullet);
    EXPECT_EQ(world().count<Bullet>(), 0U);
    const Bullet* const object = bullet.get();
    const Strides drawn = follow(bullet, 2s);
    EXPECT_GT(drawn.least, 0.9 * stride_at(Bullet::speed));
    EXPECT_LT(drawn.most, 1.1 * stride_at(Bullet::speed));
    EXPECT_EQ(bullet.get(), object);
    EXPECT_TRUE(world().contains(bullet->handle())) << "it has the server's handle now";
    EXPECT_EQ(world().owner(bullet->handle()), racer.client->player());
    EXPECT_EQ(mine().bullets_seen, 1);
    EXPECT_THAT(racer.corrections, testing::IsEmpty());
    EXPECT_THAT(refused, testing::IsEmpty());

    world().destroy(bullet->handle());
    play(1s);
    EXPECT_FALSE(bullet);
    EXPECT_EQ(mine().bullets_ended, 1);
}

TEST_F(PredictedSpawns, SurviveAnUnrelatedRollbackBeforeTheirConfirmation) {
    racer.truth->yaw = 1;
    racer.truth->ammo = 50;
    const Ref<Bullet> bullet = fire();
    const Strides drawn = follow(bullet, 1s);
    EXPECT_THAT(mine().shouts, testing::ElementsAre(CallStatus::accepted, CallStatus::replaying));
    EXPECT_EQ(notes(world()).shouts_heard, 1);
    EXPECT_EQ(flashes(), 1);
    EXPECT_EQ(mine().bullets_seen, 1);
    EXPECT_GT(drawn.least, 0.9 * stride_at(Bullet::speed));
    EXPECT_LT(drawn.most, 1.1 * stride_at(Bullet::speed));
}

TEST_F(PredictedSpawns, MoveSmoothlyToWhereACorrectedShooterFiredThem) {
    racer.truth->position.x = 2;
    const Ref<Bullet> bullet = fire();
    const Strides drawn = follow(bullet, 1s);
    EXPECT_LT(drawn.most, 1.7 * stride_at(Bullet::speed));
    EXPECT_EQ(racer.corrections.size(), 1U) << "the replay had already moved the bullet";
}

TEST_F(PredictedSpawns, VanishWithACallbackIfRefused) {
    notes(world()).may_fire = false;
    const Ref<Bullet> bullet = fire();
    play(150ms);
    EXPECT_TRUE(bullet);
    play(250ms);
    EXPECT_FALSE(bullet);
    play(1s);
    EXPECT_THAT(refused, testing::ElementsAre(true));
    EXPECT_EQ(racer.client->stats().timeline.spawns_refused, 1U);
    EXPECT_EQ(racer.copy->ammo, 100);
}

TEST_F(PredictedSpawns, ThatDieBeforeTheRoundTripEndsAreSeenOnce) {
    int fired = 0;
    // It ends in the tick of its spawn, or a few later.
    for (const float wall : {0.5F, 2.5F, 5.5F}) {
        notes(world()).wall_x = mine().wall_x = wall;
        fire();
        play(3s);
        EXPECT_EQ(mine().bullets_seen, ++fired) << wall;
        EXPECT_EQ(mine().bullets_ended, fired);
    }
    EXPECT_THAT(refused, testing::IsEmpty());
}

TEST_F(PredictedSpawns, EndWhenOnlyTheServersHitsSomething) {
    notes(world()).wall_x = 0.5F;
    const Ref<Bullet> bullet = fire();
    play(1s);
    EXPECT_FALSE(bullet);
    EXPECT_EQ(mine().bullets_seen, 1);
    EXPECT_THAT(refused, testing::IsEmpty());
}

TEST_F(PredictedSpawns, ComeBackIfOnlyTheClientsHitsSomething) {
    mine().wall_x = 20;
    fire();
    play(2s);
    EXPECT_EQ(mine().bullets_ended, 1);
    ASSERT_EQ(racer.world().count<Bullet>(), 1U);
    racer.world().each<Bullet>([&](Bullet& bullet) { EXPECT_TRUE(racer.world().owns(bullet.handle())); });
}

TEST_F(PredictedSpawns, ThatTheClientDidNotForeseeComeLikeAnyActor) {
    mine().may_fire = false;
    EXPECT_FALSE(fire());
    play(1s);
    EXPECT_EQ(racer.world().count<Bullet>(), 1U);
}

TEST_F(PredictedSpawns, ThatAreTemporaryStayWhereTheClientHasThem) {
    notes(world()).fires_temporary = mine().fires_temporary = true;
    const Ref<Bullet> bullet = fire();
    Strides simulated;
    play(1s, [&] { simulated.add(bullet->position.x); });
    EXPECT_TRUE(bullet->has_authority());
    EXPECT_GE(simulated.least, 0);
    EXPECT_EQ(mine().bullets_seen, 1);
}

TEST_F(PredictedSpawns, AreEachSeenOnceInRapidFireOnABadLink) {
    Client& watcher = watch(far);
    notes(world()).wall_x = mine().wall_x = 40;
    set_conditions(*racer.client,
                   {.delay = 100ms, .jitter = 20ms, .loss = 0.2, .duplicates = 0.1, .reordering = 0.1});
    for (int shot = 0; shot < 90; ++shot) {
        racer.truth->kick = shot % 2 == 0 ? 3 : -3;
        fire();
        play(200ms);
    }
    set_conditions(*racer.client, far);
    play(4s);
    EXPECT_EQ(notes(world()).bullets_seen, 90);
    EXPECT_EQ(notes(watcher.world()).bullets_seen, 90);
    EXPECT_EQ(mine().bullets_seen, 90);
    EXPECT_EQ(mine().bullets_ended, 90);
    EXPECT_THAT(refused, testing::IsEmpty());
}

TEST_F(PredictedSpawns, EndWithTheirLifeSpanWhereTheServersDo) {
    notes(world()).bullet_life = mine().bullet_life = 100ms;
    const Ref<Bullet> bullet = fire();
    float farthest = 0;
    play(3s, [&] { farthest = bullet ? bullet->position.x : farthest; });
    EXPECT_EQ(farthest, 3);
    EXPECT_EQ(mine().bullets_seen, 1);
}

TEST_F(PredictedSpawns, MayBeDestroyedByTheCallbackThatTellsOfTheirRefusal) {
    notes(world()).may_fire = false;
    racer.client->on_spawn_refused([this](Handle actor, InputId) { racer.world().destroy(actor); });
    fire();
    play(1s);
    EXPECT_EQ(mine().bullets_ended, 1);
}

TEST_F(PredictedSpawns, OutsideAnInputsStepAreLeftToTheServer) {
    EXPECT_TRUE(racer.world().spawn(Bullet{}, {.predicted = true}));
    EXPECT_TRUE(world().spawn(Bullet{}, {.predicted = true}));
    play(1s);
    EXPECT_EQ(racer.world().count<Bullet>(), 1U);
    EXPECT_EQ(mine().bullets_seen, 1);
}

}  // namespace predicted_spawn_test
