#include "support/staging.hpp"

namespace temporary_test {

using namespace test_game;

struct TemporaryActors : StageTest {};

INSTANTIATE_TEST_SUITE_P(, TemporaryActors, every_setting(), testing::PrintToStringParamName());

TEST_P(TemporaryActors, AreSentOnceAndAppearWithAuthority) {
    Role role_at_spawn = Role::none;
    when(bob, "spawn", [&](Handle actor) { role_at_spawn = bob.world().role(actor); });
    const auto bullet = spawn(Kind::plain, {}, {.temporary = true});
    bullet->health = 1;
    advance();
    bullet->health = 2;
    advance();
    world().destroy(bullet);
    settle();
    EXPECT_EQ(role_at_spawn, Role::authority);
    EXPECT_THAT(said(bob, bullet), ElementsAre("spawn 1"));
    EXPECT_GT(on(bob, bullet).steps, 0);
}

TEST_P(TemporaryActors, EachOfAVolleyArrivesOnceAndEndsByItsLifeSpan) {
    std::vector<Handle> bullets;
    for (int number = 0; number < 90; ++number) {
        bullets.push_back(spawn(Kind::plain, {}, {.temporary = true, .life_span = 200ms}));
        advance(number % 2);
    }
    settle();
    for (const Handle bullet : bullets) EXPECT_THAT(said(bob, bullet), ElementsAre("spawn 100", "destroy"));
    EXPECT_EQ(world().count<Figure>(), 0U);
}

TEST_P(TemporaryActors, OneThatTheServerDestroysInItsFirstTickStillArrives) {
    const auto bullet = spawn(Kind::plain, {.health = 4}, {.temporary = true});
    world().destroy(bullet);
    settle();
    EXPECT_THAT(said(bob, bullet), ElementsAre("spawn 4"));
}

TEST_P(TemporaryActors, ALateJoinerGetsNoStaleOne) {
    const auto bullet = spawn(Kind::plain, {}, {.temporary = true});
    advance();
    Client& late = join();
    settle();
    EXPECT_TRUE(holds(world(), bullet));
    EXPECT_THAT(said(late), IsEmpty());
}

TEST_P(TemporaryActors, GoOnlyToThoseToWhomTheyAreRelevantInThatTick) {
    world().enter_room(alice.player(), 1);
    server().set_camera(bob.player(), Point{300});
    advance(second);
    const auto indoors = spawn(Kind::plain, {}, {.room = 1, .temporary = true});
    const auto nearby = spawn(Kind::plain, {}, {.temporary = true});
    world().set_cull_distance(nearby, 50);
    advance();
    world().enter_room(bob.player(), 1);
    server().set_camera(bob.player(), Point{});
    settle();
    EXPECT_TRUE(holds(alice, indoors));
    EXPECT_TRUE(holds(alice, nearby));
    EXPECT_THAT(said(bob), IsEmpty());
}

TEST_P(TemporaryActors, CarryTheirListsLinksAndOnlyThePermittedFields) {
    world().set_team(alice.player(), 1);
    const auto shooter = spawn(Kind::pawn);
    settle();
    const auto spy = spawn(Kind::spy, {.team = 1, .plan = 5}, {.instigator = shooter, .temporary = true});
    const auto bag = spawn(Kind::bag, {.items = {1, 2}}, {.temporary = true});
    settle();
    EXPECT_EQ(on(alice, spy).plan, 5);
    EXPECT_EQ(on(bob, spy).plan, 0);
    EXPECT_EQ(bob.world().instigator(spy), shooter.handle());
    EXPECT_THAT(on(bob, bag).items, ElementsAre(1, 2));
}

TEST_P(TemporaryActors, TheSpawnCallbackMayDestroyTheCopy) {
    when(bob, "spawn", [&](Handle actor) { bob.world().destroy(actor); });
    const auto bag = spawn(Kind::bag, {.items = {1, 2}}, {.temporary = true});
    settle();
    EXPECT_THAT(said(bob, bag), ElementsAre("spawn 100", "destroy"));
}

TEST_P(TemporaryActors, BringTheirChildren) {
    const auto bullet = spawn(Kind::plain, {}, {.temporary = true, .life_span = 1s});
    const auto trail = spawn(Kind::plain, {}, {.parent = bullet});
    settle();
    EXPECT_THAT(said(bob, trail), ElementsAre("spawn 100", "destroy"));
}

TEST(TemporaryActorsAfterAnOutage, AreNotShownIfTheyEndedLongAgoAndElseEndOnTime) {
    Stage stage;
    Client& client = stage.join();
    const auto clock = stage.spawn(Kind::plain);
    stage.server().on_tick([&](Step) { ++clock->health; });
    stage.calm();
    stage.set_conditions(client, cut_off);
    const auto spark = stage.spawn(Kind::plain, {}, {.temporary = true, .life_span = 500ms});
    const auto smoke = stage.spawn(Kind::plain, {}, {.temporary = true, .life_span = 8s});
    stage.advance(4 * second);
    stage.set_conditions(client, clean);
    stage.advance(3 * second);
    EXPECT_THAT(said(client, spark), IsEmpty());
    EXPECT_TRUE(holds(client, smoke));
    stage.advance(3 * second / 2);
    EXPECT_FALSE(holds(client, smoke));
}

}  // namespace temporary_test
