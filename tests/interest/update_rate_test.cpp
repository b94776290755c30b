#include "support/staging.hpp"

namespace update_rate_test {

using namespace test_game;

struct UpdateRate : StageTest {
    std::array<Ref<Figure>, 2> actors{spawn(Kind::plain, {}, alices()), spawn(Kind::spy, {}, alices())};

    void set_rate(double rate) {
        for (const auto& actor : actors) world().set_update_rate(actor, rate);
    }

    void change_for(int ticks) {
        forget(alice);
        forget(bob);
        for (int tick = 0; tick < ticks; ++tick) {
            for (const auto& actor : actors) ++actor->health;
            advance();
        }
    }

    std::array<int, 2> updates_on(Client& client) const {
        return {static_cast<int>(said(client, actors[0], {"health"}).size()),
                static_cast<int>(said(client, actors[1], {"health"}).size())};
    }
};

INSTANTIATE_TEST_SUITE_P(, UpdateRate, every_setting(), testing::PrintToStringParamName());

TEST_P(UpdateRate, IsTheMostThatAnyClientGetsAndTheLastValueStillArrives) {
    set_rate(1);
    calm();
    change_for(6 * second);
    EXPECT_THAT(updates_on(alice), Each(between(5, 7)));
    EXPECT_THAT(updates_on(bob), Each(between(5, 7)));
    settle();
    for (const auto& actor : actors) EXPECT_EQ(on(bob, actor).health, actor->health);
}

TEST_P(UpdateRate, AHighOneDoesNotSpeedUpATier) {
    set_rate(1000);
    calm();
    change_for(3 * second);
    const int due = std::array{90, 30, 6}[static_cast<std::size_t>(usual_tier())];
    EXPECT_THAT(updates_on(alice), Each(between(88, 90)));
    EXPECT_THAT(updates_on(bob), Each(between(due - 2, due + 1)));
}

TEST_P(UpdateRate, ZeroIsEveryTickAgainAtOnce) {
    set_rate(0.01);
    calm();
    set_rate(0);
    change_for(second);
    EXPECT_THAT(updates_on(alice), Each(between(28, 30)));
}

TEST_P(UpdateRate, ALowOneDelaysNoSpawnCallOwnerRoleOrDestruction) {
    set_rate(0.01);
    settle();
    for (const auto& actor : actors) {
        actor->health = 1;
        call<&Figure::announce>(actor, 2);
        settle();
        EXPECT_THAT(said(bob, actor), ElementsAre("spawn 100", "health was 100", "announce 2"));
        world().possess(actor, bob.player());
        settle();
        EXPECT_EQ(bob.world().role(actor), Role::autonomous_proxy);
        world().destroy(actor);
        settle();
        EXPECT_FALSE(holds(alice, actor));
    }
}

TEST_P(UpdateRate, AForcedUpdateGoesInTheNextTickWhateverTheRateAndTier) {
    set_rate(0.01);
    calm();
    for (int health = 1; health <= 5; ++health) {
        for (const auto& actor : actors) {
            world().force_update(actor);
            actor->health = health;
        }
        advance(2);
        for (const auto& actor : actors) EXPECT_EQ(on(bob, actor).health, health);
    }
    settle();
    for (const auto& actor : actors) {
        EXPECT_EQ(on(bob, actor).health, 5);
        EXPECT_EQ(bob.world().tier(actor), usual_tier());
    }
}

}  // namespace update_rate_test
