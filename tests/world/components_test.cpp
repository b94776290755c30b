#include "support/staging.hpp"

namespace components_test {

using namespace test_game;

struct Gun : Component {
    int heat = 0;
    int ammo = 0;
    int pitch = 0;
    bool loaded = false;
    int shell = 0;
    std::vector<int> belt;
    int steps = 0;

    void on_spawn() const { say(*this, "gun spawned", {heat}); }
    void on_heat(int before) const { say(*this, "heat", {before, heat}); }
    void cool(Step) { ++steps; }
    int fire(int rounds) { return ammo -= rounds; }
    void bang() const { say(*this, "bang", {heat}); }

    static constexpr auto replication() {
        return describe<Gun>(
            "Gun", field<&Gun::heat>("heat", background, notify<&Gun::on_heat>),
            field<&Gun::ammo>("ammo", owner_only), field<&Gun::pitch>("pitch", background, owner_writes<>),
            field<&Gun::shell>("shell", background, only_while<&Gun::loaded>),
            field<&Gun::belt>("belt", max_items(8)), server_rpc<&Gun::fire>("fire", reliable),
            multicast_rpc<&Gun::bang>("bang", reliable), each_tick<&Gun::cool>, when_spawned<&Gun::on_spawn>);
    }
};

/// Knows nothing of its actor.
struct Engine {
    int fuel = 0;

    static constexpr auto replication() {
        return describe<Engine>("Engine", field<&Engine::fuel>("fuel", background));
    }
};

struct Turret : Component {
    Gun gun;

    static constexpr auto replication() { return describe<Turret>("Turret", component<&Turret::gun>("gun")); }
};

struct Tank : Actor {
    static constexpr std::string_view located_name = "LocatedTank";

    Engine engine;
    Gun bow;
    Turret turret;
    Ref<Gun> aimed_at;

    static constexpr auto replication() {
        return describe<Tank>("Tank", component<&Tank::engine>("engine"), component<&Tank::bow>("bow"),
                              component<&Tank::turret>("turret"),
                              field<&Tank::aimed_at>("aimed_at", background));
    }
};

struct Components : StageTest {
    Components() : StageTest(schema_with_located<Tank>()) { settle(); }

    Ref<Tank> tank = spawn_own(
        Tank{.engine = {7}, .bow = {.heat = 1, .ammo = 10}, .turret = {.gun = {.heat = 2, .ammo = 20}}},
        alices());
    Ref<Tank> own = alice.world().get<Tank>(tank);

    Tank& bobs() { return on<Tank>(bob, tank); }
};

INSTANTIATE_TEST_SUITE_P(, Components, every_setting(), testing::PrintToStringParamName());

TEST_P(Components, TheirFieldsHooksAndStepsAreTheActors) {
    tank->turret.gun.heat = 3;
    tank->turret.gun.belt = {4};
    settle();
    EXPECT_THAT(said(bob, tank), ElementsAre("gun spawned 1", "gun spawned 2", "heat 2 3"));
    EXPECT_EQ(bobs().engine.fuel, 7);
    EXPECT_EQ(std::pair(own->turret.gun.ammo, bobs().turret.gun.ammo), std::pair(20, 0));
    EXPECT_THAT(own->turret.gun.belt, ElementsAre(4));
    EXPECT_THAT(own->bow.belt, IsEmpty());
    EXPECT_EQ(std::pair(tank->bow.steps, tank->turret.gun.steps), std::pair(6 * second, 6 * second));
}

TEST_P(Components, KnowTheirActor) {
    EXPECT_EQ(tank->turret.gun.handle(), tank.handle());
    EXPECT_TRUE(tank->bow.has_authority());
    EXPECT_EQ(&bobs().turret.gun.world(), &bob.world());
    EXPECT_EQ(bobs().bow.role(), Role::simulated_proxy);
}

TEST_P(Components, ACallRunsOnTheOneThatItWasMadeOnAndThroughTheActorOnTheFirst) {
    forget(bob);
    int left = 0;
    ask<&Gun::fire>(
        own->turret.gun, [&](Answer<int> answer) { left = answer.value(); }, 5);
    call<&Gun::fire>(own, 1);
    call<&Gun::bang>(tank->turret.gun);
    call<&Gun::bang>(tank->bow);
    call<&Gun::bang>(world().get<Turret>(tank)->gun);
    settle();
    EXPECT_EQ(left, 15);
    EXPECT_EQ(tank->bow.ammo, 9);
    EXPECT_THAT(said(bob), ElementsAre("bang 2", "bang 1", "bang 2"));
}

TEST_P(Components, TwoOfOneTypeHaveTheirOwnConditionsAndOwnersWrites) {
    tank->bow.shell = tank->turret.gun.shell = 4;
    tank->turret.gun.loaded = true;
    own->turret.gun.pitch = 30;
    settle();
    EXPECT_EQ(std::pair(bobs().bow.shell, bobs().turret.gun.shell), std::pair(0, 4));
    EXPECT_EQ(std::pair(bobs().bow.pitch, bobs().turret.gun.pitch), std::pair(0, 30));
}

TEST_P(Components, ARefFindsTheFirstAndEachVisitsAll) {
    tank->aimed_at = world().get<Gun>(tank);
    settle();
    EXPECT_EQ(bobs().aimed_at.get(), &bobs().bow);
    EXPECT_EQ(on<Engine>(bob, tank).fuel, 7);
    std::vector<int> heats;
    bob.world().each<Gun>([&](const Gun& gun) { heats.push_back(gun.heat); });
    EXPECT_THAT(heats, UnorderedElementsAre(1, 2));
    EXPECT_EQ(bob.world().count<Gun>(), 2U);
}

TEST_P(Components, OnesCallbackMayDestroyTheActorBeforeTheNextRuns) {
    forget(world());
    when(world(), "gun spawned", [&](Handle actor) { world().destroy(actor); });
    EXPECT_FALSE(spawn_own<Tank>());
    EXPECT_THAT(said(world()), SizeIs(1));

    int visits = 0;
    world().each<Gun>([&](const Gun&, Handle actor) {
        ++visits;
        world().destroy(actor);
    });
    EXPECT_EQ(visits, 1);
}

}  // namespace components_test
