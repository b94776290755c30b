#include "support/testing.hpp"

namespace actors_test {

using namespace test_game;

struct Actors : SceneTest {};

TEST_F(Actors, OneKnowsItselfAndRunsItsCallbacksOnTheServerToo) {
    const auto crate = spawn<Crate>({.health = 7});
    EXPECT_EQ(crate->handle(), crate.handle());
    EXPECT_EQ(&crate->world(), &world());
    EXPECT_EQ(ref_to(*crate), crate);

    world().destroy(crate);
    world().destroy(crate);
    EXPECT_FALSE(crate);
    EXPECT_THAT(lines(world()), ElementsAre("spawn 7", "destroy"));
}

TEST_F(Actors, AHandleIsNeverUsedForAnother) {
    std::vector<Handle> earlier;
    for (int round = 0; round < 50; ++round) {
        const auto crate = spawn<Crate>();
        for (const Handle gone : earlier) ASSERT_FALSE(world().contains(gone));
        earlier.push_back(crate);
        world().destroy(crate);
        advance();
    }
    EXPECT_LT(earlier.back().index - earlier.front().index, 10U) << "slots should be used again";
}

TEST_F(Actors, AHandleOfAnotherTypeOrOfNothingReadsNull) {
    const auto crate = spawn<Crate>();
    EXPECT_FALSE(world().get<Soldier>(crate));
    EXPECT_FALSE(world().get<Crate>({}));
    EXPECT_FALSE(world().get<Crate>({.index = ~0U, .generation = 1}));
    EXPECT_EQ(call<&Piece::flash>(Ref<Crate>{}, 1), CallStatus::no_actor);
}

TEST_F(Actors, APointerLastsWhileOthersSpawn) {
    const auto crate = spawn<Crate>();
    const Crate* const pointer = crate.get();
    for (int count = 0; count < 1000; ++count) spawn<Crate>();
    EXPECT_EQ(crate.get(), pointer);
}

TEST_F(Actors, EachMayDestroyAndSpawnAsItVisits) {
    for (int health = 0; health < 100; ++health) spawn<Crate>({.health = health});
    std::vector<int> visited;
    world().each<Crate>([&](const Crate& crate, Handle handle) {
        if (crate.health == 200) return;
        visited.push_back(crate.health);
        world().destroy(handle);
        spawn<Crate>({.health = 200});
    });
    EXPECT_THAT(visited, testing::UnorderedElementsAreArray(first_numbers(100)));
    EXPECT_EQ(world().count<Crate>(), 100U);
}

TEST_F(Actors, OnlyTheServerGivesThemOut) {
    Client& client = join();
    EXPECT_DEATH(client.world().set_owner({}, client.player()), "only the server");
}

/// Ends itself in its step, and leaves the next of a chain behind as it goes.
struct Fuse : Actor {
    int remaining = 0;
    std::string trail = "long enough to be on the heap";

    void burn(Step) {
        world().destroy(handle());
        world().context<std::vector<std::string>>().push_back(trail + " " + std::to_string(remaining));
    }
    void pass_on() {
        if (world().is_server() && remaining > 0) world().spawn(Fuse{.remaining = remaining - 1});
    }

    static constexpr auto replication() {
        return describe<Fuse>("Fuse", field<&Fuse::remaining>("remaining"), each_tick<&Fuse::burn>,
                              when_destroyed<&Fuse::pass_on>);
    }
};

TEST(ActorCallbacks, MayDestroyTheirOwnActorAndSpawnOthers) {
    std::vector<std::string> burnt;
    Rig rig{Schema::of<Fuse>()};
    rig.server().world().set_context(burnt);
    Client& client = rig.add_client();
    rig.advance(second);
    rig.server().world().spawn(Fuse{.remaining = 2});
    rig.advance(second);
    EXPECT_THAT(burnt, ElementsAre("long enough to be on the heap 2", "long enough to be on the heap 1",
                                   "long enough to be on the heap 0"));
    EXPECT_EQ(client.world().count<Fuse>(), 0U);
}

}  // namespace actors_test
