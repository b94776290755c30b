#include "support/staging.hpp"

namespace actor_options_test {

using namespace test_game;

struct Thing : Actor {
    Vec position;
    int value = 0;

    void on_value() const { say(*this, "value"); }

    static constexpr auto replication() {
        return describe<Thing>("Thing", field<&Thing::position>("position", quantize(-512, 512, 1), location),
                               field<&Thing::value>("value", notify<&Thing::on_value>));
    }
};

struct Pickup : Thing {
    static constexpr auto replication() {
        return describe<Pickup>(
            "Pickup", inherit<Thing>,
            ActorOptions{.remote_role = Role::dumb_proxy, .cull_distance = 50, .dormant = true});
    }
};

struct Beacon : Pickup {
    static constexpr auto replication() {
        return describe<Beacon>("Beacon", inherit<Pickup>, ActorOptions{.cull_distance = 200});
    }
};

struct Rules : Thing {
    static constexpr auto replication() {
        return describe<Rules>("Rules", inherit<Thing>, ActorOptions{.remote_role = Role::none});
    }
};

struct Score : Thing {
    static constexpr auto replication() {
        return describe<Score>("Score", inherit<Thing>,
                               ActorOptions{.relevancy = Relevancy::owner_only, .update_rate = 2});
    }
};

struct Tracer : Thing {
    static constexpr auto replication() {
        return describe<Tracer>("Tracer", inherit<Thing>, ActorOptions{.temporary = true, .life_span = 1s});
    }
};

struct OptionsOfAType : testing::Test, Stage {
    OptionsOfAType() : Stage({}, {}, Schema::of<Pickup, Beacon, Rules, Score, Tracer>()) {}

    Client& client = join();
};

TEST_F(OptionsOfAType, SayHowItsActorsStartAndTheWorldChangesThemForOne) {
    const auto near = world().spawn(Pickup{{.value = 1}});
    const auto far = world().spawn(Pickup{{.position = {100}}});
    const auto seen_from_afar = world().spawn(Pickup{{.position = {100}}});
    world().set_cull_distance(seen_from_afar, 0);
    settle();
    EXPECT_TRUE(world().is_dormant(near));
    EXPECT_EQ(on<Thing>(client, near).value, 1);
    EXPECT_EQ(client.world().role(near), Role::dumb_proxy);
    EXPECT_FALSE(holds(client, far));
    EXPECT_TRUE(holds(client, seen_from_afar));
}

TEST_F(OptionsOfAType, ADerivedOneKeepsThoseOfItsBaseThatItDoesNotSet) {
    const auto beacon = world().spawn(Beacon{{{.position = {100}}}});
    settle();
    EXPECT_EQ(client.world().role(beacon), Role::dumb_proxy);
    EXPECT_TRUE(world().is_dormant(beacon));
}

TEST_F(OptionsOfAType, MayKeepItsActorsOnTheServer) {
    const auto rules = world().spawn<Rules>({}, {.owner = client.player()});
    settle();
    EXPECT_FALSE(holds(client, rules));
    world().set_remote_role(rules, Role::simulated_proxy);
    settle();
    EXPECT_EQ(client.world().role(rules), Role::simulated_proxy);
}

TEST_F(OptionsOfAType, MayGiveItsActorsOnlyToTheirOwnerAndSlowly) {
    const auto own = world().spawn<Score>({}, {.owner = client.player()});
    world().spawn<Score>();
    server().on_tick([&](Step) { ++own->value; });
    advance(5 * second);
    EXPECT_EQ(client.world().count<Score>(), 1U);
    EXPECT_THAT(said(client), SizeIs(between(8, 11)));
}

TEST_F(OptionsOfAType, MayMakeItsActorsTemporaryWithALifeSpanThatASpawnCanReplace) {
    const auto brief = world().spawn<Tracer>();
    const auto lasting = world().spawn<Tracer>({}, {.life_span = 1min});
    advance(second / 2);
    EXPECT_EQ(client.world().role(brief), Role::authority);
    advance(second);
    EXPECT_FALSE(brief || holds(client, brief));
    EXPECT_TRUE(lasting && holds(client, lasting));
}

TEST_F(OptionsOfAType, APlacedActorThatTheyHideIsHiddenFromTheStart) {
    Level level{"yard"};
    level.place("rules", Rules{});
    level.place("score", Score{});
    level.place("pickup", Pickup{{.position = {400}}});
    change_level(level);
    settle();
    EXPECT_EQ(client.world().count<Thing>(), 1U);
    EXPECT_EQ(client.world().role(world().placed("pickup")), Role::dumb_proxy);
}

}  // namespace actor_options_test
