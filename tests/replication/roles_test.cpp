#include "support/staging.hpp"

namespace roles_test {

using namespace test_game;

struct Roles : StageTest {
    using Pair = std::pair<Role, Role>;

    Ref<Figure> actor = spawn(Kind::pawn, {}, alices());

    Pair roles_on(Side side) const { return {side.world.role(actor), side.world.remote_role(actor)}; }

    /// Which of the actor's steps run on one side in the next second.
    std::string steps_on(Side side) {
        const Figure before = on(side, actor);
        advance(second);
        const Figure& after = on(side, actor);
        std::string found;
        const auto add = [&](int count, const char* name) {
            if (count == 0) return;
            EXPECT_THAT(count, between(second - 3, second + 3)) << name;
            found.append(found.empty() ? "" : ", ").append(name);
        };
        add(after.simulated_steps - before.simulated_steps, "simulated");
        add(after.steps - before.steps, "unmarked");
        add(after.inputs - before.inputs, "input");
        return found;
    }

    Roles() {
        alice.on_input([] { return Move{}; });
        bob.on_input([] { return Move{}; });
    }
};

INSTANTIATE_TEST_SUITE_P(, Roles, every_setting(), testing::PrintToStringParamName());

TEST_P(Roles, AreSwappedOnTheOtherSide) {
    for (const Role role : {Role::simulated_proxy, Role::dumb_proxy}) {
        world().set_remote_role(actor, role);
        settle();
        EXPECT_EQ(roles_on(world()), Pair(Role::authority, role));
        EXPECT_EQ(roles_on(alice), Pair(role, Role::authority));
        EXPECT_EQ(roles_on(bob), Pair(role, Role::authority));
    }
    EXPECT_TRUE(actor->has_authority());
    EXPECT_EQ(actor->remote_role(), Role::dumb_proxy);
    EXPECT_FALSE(on(bob, actor).has_authority());
    EXPECT_EQ(on(bob, actor).role(), Role::dumb_proxy);
}

TEST_P(Roles, AnAutonomousProxyIsASimulatedOneToAllButItsOwner) {
    world().possess(actor, alice.player());
    settle();
    EXPECT_EQ(roles_on(world()), Pair(Role::authority, Role::autonomous_proxy));
    EXPECT_EQ(roles_on(alice), Pair(Role::autonomous_proxy, Role::authority));
    EXPECT_EQ(roles_on(bob), Pair(Role::simulated_proxy, Role::authority));

    world().possess({}, alice.player());
    settle();
    EXPECT_EQ(roles_on(world()), Pair(Role::authority, Role::simulated_proxy));
    EXPECT_EQ(roles_on(alice), Pair(Role::simulated_proxy, Role::authority));
    EXPECT_THAT(said(alice, actor, {"role"}), ElementsAre("role was autonomous"));
    EXPECT_THAT(said(bob, actor, {"role"}), IsEmpty());
}

TEST_P(Roles, AutonomyMovesWithPossession) {
    world().possess(actor, alice.player());
    settle();
    world().possess(actor, bob.player());
    settle();
    EXPECT_EQ(alice.world().role(actor), Role::simulated_proxy);
    EXPECT_EQ(bob.world().role(actor), Role::autonomous_proxy);
    EXPECT_THAT(said(alice, actor, {"role"}), ElementsAre("role was autonomous"));
    EXPECT_THAT(said(bob, actor, {"role"}), ElementsAre("role was simulated"));
}

TEST_P(Roles, BothAreNoneForAnAbsentActor) {
    EXPECT_EQ(roles_on(bob), Pair(Role::none, Role::none));
    settle();
    world().destroy(actor);
    world().set_remote_role(actor, Role::dumb_proxy);
    settle();
    EXPECT_EQ(roles_on(world()), Pair(Role::none, Role::none));
    EXPECT_EQ(roles_on(bob), Pair(Role::none, Role::none));
}

TEST_P(Roles, WithNoneNotEvenTheOwnerHearsOfTheActor) {
    world().set_remote_role(actor, Role::none);
    EXPECT_EQ(call<&Figure::tell>(actor, 1), CallStatus::no_actor);
    EXPECT_EQ(call<&Figure::announce>(actor, 1), CallStatus::no_actor);
    settle();
    EXPECT_THAT(said(alice), IsEmpty());
    EXPECT_THAT(said(bob), IsEmpty());
    EXPECT_EQ(steps_on(world()), "simulated, unmarked");
}

TEST_P(Roles, WithNoneEveryClientLosesTheActorUntilItHasAnother) {
    settle();
    world().set_remote_role(actor, Role::none);
    settle();
    actor->health = 5;
    world().set_remote_role(actor, Role::dumb_proxy);
    settle();
    for (Client* const client : {&alice, &bob}) {
        EXPECT_THAT(said(*client, actor, {"spawn", "destroy"}),
                    ElementsAre("spawn 100", "destroy", "spawn 5"));
        EXPECT_EQ(client->world().role(actor), Role::dumb_proxy);
    }
}

TEST_P(Roles, ADumbProxyRunsNoStep) {
    world().set_remote_role(actor, Role::dumb_proxy);
    calm();
    EXPECT_EQ(steps_on(alice), "");
    EXPECT_EQ(on(bob, actor).simulated_steps + on(bob, actor).steps, 0);
}

TEST_P(Roles, ASimulatedProxyRunsTheMarkedSteps) {
    calm();
    EXPECT_EQ(steps_on(alice), "simulated");
    EXPECT_EQ(steps_on(bob), "simulated");
    EXPECT_EQ(steps_on(world()), "simulated, unmarked");
}

TEST_P(Roles, AnAutonomousProxyRunsAllStepsAndSendsInput) {
    world().possess(actor, alice.player());
    calm();
    EXPECT_EQ(steps_on(alice), "simulated, unmarked, input");
    EXPECT_EQ(steps_on(world()), "simulated, unmarked, input");
    EXPECT_EQ(steps_on(bob), "simulated");
}

TEST_P(Roles, InputStopsWhileAPossessedActorIsNotAutonomous) {
    world().possess(actor, alice.player());
    settle();
    world().set_remote_role(actor, Role::simulated_proxy);
    const int inputs_run = actor->inputs;
    calm();
    const std::uint64_t inputs_sent = alice.stats().inputs_sent;
    EXPECT_EQ(steps_on(alice), "simulated");
    EXPECT_EQ(actor->inputs, inputs_run);
    EXPECT_EQ(alice.stats().inputs_sent, inputs_sent);

    world().set_remote_role(actor, Role::autonomous_proxy);
    settle();
    EXPECT_EQ(steps_on(world()), "simulated, unmarked, input");
}

TEST_P(Roles, ADumbProxyStillRunsCallbacksAndCallsAndKnowsItsOwner) {
    world().set_remote_role(actor, Role::dumb_proxy);
    settle();
    actor->health = 60;
    call<&Figure::announce>(actor, 1);
    EXPECT_EQ(call<&Figure::request>(on(alice, actor), 2), CallStatus::accepted);
    settle();
    EXPECT_THAT(said(bob, actor), ElementsAre("spawn 100", "health was 100", "announce 1"));
    EXPECT_THAT(said(world(), actor, {"request"}), ElementsAre("request 2"));
    EXPECT_TRUE(alice.world().owns(actor));
    EXPECT_FALSE(bob.world().owns(actor));
}

TEST_P(Roles, APickupThatLandsTellsEachSideOnceWithTheValuesOfThatTick) {
    const auto pickup = spawn(Kind::plain);
    settle();
    int health_in_callback = 0;
    when(bob, "role", [&](Handle) { health_in_callback = on(bob, pickup).health; });
    pickup->health = 7;
    world().set_remote_role(pickup, Role::dumb_proxy);
    world().set_remote_role(pickup, Role::dumb_proxy);
    settle();
    EXPECT_THAT(said(world(), pickup, {"role"}), ElementsAre("role was simulated"));
    EXPECT_THAT(said(bob, pickup, {"role"}), ElementsAre("role was simulated"));
    EXPECT_EQ(health_in_callback, 7);

    Client& late = join();
    settle();
    EXPECT_EQ(late.world().role(pickup), Role::dumb_proxy);
    EXPECT_THAT(said(late, pickup), ElementsAre("spawn 7"));
}

TEST_P(Roles, OnesThatChangeFasterThanTheRoundTripEndRight) {
    const std::array roles{Role::none, Role::autonomous_proxy, Role::dumb_proxy, Role::simulated_proxy};
    for (int round = 0; round <= 101; ++round) {
        world().set_remote_role(actor, roles[round % 4]);
        actor->health = round;
        advance(round % 3);
    }
    settle();
    EXPECT_EQ(alice.world().role(actor), Role::autonomous_proxy);
    EXPECT_EQ(bob.world().role(actor), Role::simulated_proxy);
    for (Client* const client : {&alice, &bob}) {
        EXPECT_EQ(on(*client, actor).health, 101);
        EXPECT_TRUE(comes_and_goes_in_turn(*client, actor));
    }
}

TEST_P(Roles, TheServersCallbackMayDestroyTheActor) {
    settle();
    when(world(), "role", [&](Handle changed) { world().destroy(changed); });
    world().possess(actor, bob.player());
    settle();
    EXPECT_FALSE(holds(alice, actor) || holds(bob, actor));
    EXPECT_FALSE(world().possessed_by(bob.player()));
    EXPECT_FALSE(bob.world().possessed());
}

TEST(NetModes, SayWhatAWorldIsPartOf) {
    Stage stage;
    EXPECT_EQ(stage.join().world().net_mode(), NetMode::client);
    EXPECT_EQ(stage.world().net_mode(), NetMode::dedicated_server);
    EXPECT_EQ(stage.add_host().world().net_mode(), NetMode::client);
    EXPECT_EQ(stage.world().net_mode(), NetMode::listen_server);

    Server alone{cast_schema()};
    EXPECT_EQ(alone.world().net_mode(), NetMode::standalone);
    const Client player{cast_schema(), alone.local_transport()};
    EXPECT_EQ(alone.world().net_mode(), NetMode::standalone);
}

}  // namespace roles_test
