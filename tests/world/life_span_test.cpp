#include "support/staging.hpp"

namespace life_span_test {

using namespace test_game;

struct LifeSpans : testing::Test, Stage {
    Client& client = join();
    Ref<Figure> actor = spawn(Kind::plain, {}, {.life_span = 2s});
};

TEST_F(LifeSpans, OneCountsDownAndThenDestroysTheActorEverywhere) {
    EXPECT_EQ(world().life_span(actor), 2s);
    advance(second);
    EXPECT_THAT(static_cast<int>(world().life_span(actor) / 1ms), between(960, 1040));
    advance(second - 2);
    EXPECT_TRUE(actor);
    advance(4);
    EXPECT_FALSE(actor);
    EXPECT_EQ(world().life_span(actor), Duration{});
    settle();
    EXPECT_THAT(said(client, actor), ElementsAre("spawn 100", "destroy"));
}

TEST_F(LifeSpans, ANewOneReplacesTheOld) {
    const auto shortened = spawn(Kind::plain, {}, {.life_span = 1h});
    world().set_life_span(shortened, 1s);
    world().set_life_span(actor, 4s);
    advance(3 * second);
    EXPECT_FALSE(shortened);
    EXPECT_TRUE(actor);
    advance(2 * second);
    EXPECT_FALSE(actor);
}

TEST_F(LifeSpans, ZeroLetsTheActorLive) {
    world().set_life_span(actor, {});
    settle();
    EXPECT_TRUE(actor);
    EXPECT_EQ(world().life_span(actor), Duration{});
}

TEST_F(LifeSpans, OneRunsWhileTheActorIsDormantOrDoesNotReplicate) {
    const auto unsent = spawn(Kind::plain, {}, {.life_span = 1s});
    world().set_remote_role(unsent, Role::none);
    world().set_dormant(actor);
    settle();
    EXPECT_EQ(world().count<Figure>(), 0U);
    EXPECT_THAT(said(client), ElementsAre("spawn 100", "destroy"));
}

TEST_F(LifeSpans, OneDoesNotPassToTheNextActorInTheSlot) {
    world().destroy(actor);
    advance(second);
    const auto successor = spawn(Kind::plain);
    ASSERT_EQ(successor.handle().index, actor.handle().index);
    world().set_life_span(actor, 1s);
    settle();
    EXPECT_TRUE(successor);
}

TEST_F(LifeSpans, AProxyLastsUntilTheServerSaysThatItHasEnded) {
    advance(second);
    cut(client);
    advance(3 * second);
    EXPECT_TRUE(holds(client, actor));
}

}  // namespace life_span_test
