#include "support/staging.hpp"

namespace rooms_test {

using namespace test_game;

struct Rooms : StageTest {
    Ref<Figure> in_hall = spawn(Kind::plain, {}, {.room = 1});
    Ref<Figure> in_cellar = spawn(Kind::plain, {}, {.room = 4'000'000'000});
    Ref<Figure> outdoors = spawn(Kind::plain);

    std::array<bool, 3> held_by(Client& client) const {
        return {holds(client, in_hall), holds(client, in_cellar), holds(client, outdoors)};
    }
};

INSTANTIATE_TEST_SUITE_P(, Rooms, every_setting(), testing::PrintToStringParamName());

TEST_P(Rooms, APlayerHoldsWhatIsInAnyOfItsRoomsOrInNone) {
    world().enter_room(bob.player(), world().room(in_hall));
    world().enter_room(bob.player(), world().room(in_cellar));
    settle();
    EXPECT_THAT(held_by(alice), ElementsAre(false, false, true));
    EXPECT_THAT(held_by(bob), ElementsAre(true, true, true));
    world().leave_room(bob.player(), 1);
    world().leave_room(bob.player(), 0);
    settle();
    EXPECT_THAT(held_by(bob), ElementsAre(false, true, true));
}

TEST_P(Rooms, EnteringTwiceIsEnteringOnce) {
    world().leave_room(bob.player(), 1);
    world().enter_room(bob.player(), 1);
    world().enter_room(bob.player(), 1);
    settle();
    world().leave_room(bob.player(), 1);
    settle();
    EXPECT_THAT(said(bob, in_hall), ElementsAre("spawn 100", "destroy"));
}

TEST_P(Rooms, APlayerWhoMovesWithAnActorKeepsIt) {
    world().enter_room(alice.player(), 1);
    world().enter_room(bob.player(), 1);
    settle();
    world().leave_room(bob.player(), 1);
    world().set_room(in_hall, 2);
    world().enter_room(bob.player(), 2);
    settle();
    EXPECT_THAT(said(bob, in_hall), ElementsAre("spawn 100"));
    EXPECT_THAT(said(alice, in_hall), ElementsAre("spawn 100", "destroy"));
}

TEST_P(Rooms, ALateJoinerNeverGlimpsesAnActorThatWentIndoors) {
    settle();
    server().on_join([&](PlayerId) { world().set_room(outdoors, 1); });
    Client& late = join();
    settle();
    EXPECT_THAT(said(late), IsEmpty());
}

TEST_P(Rooms, APlayerInALeaversPlaceIsInNone) {
    const PlayerId leaver = bob.player();
    world().enter_room(leaver, 1);
    settle();
    bob.disconnect();
    settle();
    Client& carol = join();
    ASSERT_EQ(carol.player().index, leaver.index);
    world().enter_room(leaver, 1);
    settle();
    EXPECT_THAT(said(carol), SizeIs(1));
    EXPECT_TRUE(holds(carol, outdoors));
}

TEST(HiddenActors, TakeNoPlaceInAViewersForeground) {
    Stage stage{{}, {.server = {.tiers = {.foreground_size = 2, .midground_size = 0}}}};
    Client& client = stage.join();
    stage.world().enter_room(client.player(), 2);
    std::vector<Tier> tiers;
    std::vector<Handle> row;
    for (const Room room : {1, 1, 2, 0, 2, 0}) {
        const Figure initial{.position = {10 * static_cast<float>(row.size())}};
        row.push_back(spawn_figure(stage.world(), Kind::plain, true, initial, {.room = room}));
    }
    stage.settle();
    for (const Handle actor : row) {
        if (holds(client, actor)) tiers.push_back(client.world().tier(actor));
    }
    EXPECT_THAT(tiers, ElementsAre(Tier::foreground, Tier::foreground, Tier::background, Tier::background));
}

}  // namespace rooms_test
