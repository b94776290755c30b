#include "support/staging.hpp"

namespace spectators_test {

using namespace test_game;

struct Spectators : StageTest {
    Spectators() : StageTest(cast_schema(), {.max_spectators = 2}) {}

    Client& fan = join({.spectator = true});
};

INSTANTIATE_TEST_SUITE_P(, Spectators, every_setting(), testing::PrintToStringParamName());

TEST_P(Spectators, SeeWhatAPlayerWould) {
    const auto spy = spawn(Kind::spy, {.ammo = 1, .pose = 2, .team = 1, .plan = 3}, alices());
    spawn(Kind::plain, {}, {.room = 1});
    server().set_view_target(fan.player(), spy);
    call<&Figure::announce>(spy, 1);
    settle();
    EXPECT_TRUE(server().is_spectator(fan.player()));
    EXPECT_FALSE(server().is_spectator(bob.player()));
    EXPECT_EQ(said(fan), said(bob));
    EXPECT_THAT((std::array{on(fan, spy).ammo, on(fan, spy).pose, on(fan, spy).plan}), ElementsAre(0, 2, 0));
}

TEST_P(Spectators, MayOwnActorsForTheirCallsButPossessNone) {
    const auto seat = spawn(Kind::plain, {}, {.owner = fan.player()});
    world().possess(spawn(Kind::pawn), fan.player());
    settle();
    EXPECT_FALSE(world().possessed_by(fan.player()));
    EXPECT_FALSE(fan.world().possessed());
    call<&Figure::request>(on(fan, seat), 1);
    settle();
    EXPECT_THAT(said(world(), seat, {"request"}), SizeIs(1));
}

TEST_P(Spectators, APlayerWhoBecomesOneLetsGoOfItsActorAndMayReturn) {
    const auto pawn = spawn(Kind::pawn);
    world().possess(pawn, alice.player());
    settle();
    EXPECT_TRUE(server().set_spectator(alice.player(), true));
    settle();
    EXPECT_FALSE(alice.world().possessed());
    EXPECT_EQ(alice.world().role(pawn), Role::simulated_proxy);
    EXPECT_TRUE(server().set_spectator(alice.player(), false));
    world().possess(pawn, alice.player());
    settle();
    EXPECT_EQ(alice.world().possessed(), pawn.handle());
}

struct SpectatorLimits : testing::Test, Stage {
    SpectatorLimits() : Stage({}, {.server = {.max_players = 1, .max_spectators = 1}}) {}

    std::optional<DisconnectCause> fate_of(const ClientOptions& options) {
        Client& client = knock(options);
        settle();
        return cause_of(client);
    }
};

TEST_F(SpectatorLimits, TheyComeOnTopOfThePlayers) {
    std::vector<bool> applied_to_watch;
    server().on_admit([&](const Applicant& applicant) -> Result<> {
        applied_to_watch.push_back(applicant.spectator);
        return {};
    });
    EXPECT_EQ(fate_of({.spectator = true}), std::nullopt);
    EXPECT_EQ(fate_of({}), std::nullopt);
    EXPECT_THAT(applied_to_watch, ElementsAre(true, false));
    EXPECT_EQ(fate_of({.spectator = true}), DisconnectCause::server_full);
    EXPECT_EQ(fate_of({}), DisconnectCause::server_full);
    EXPECT_EQ(server().player_count(), 2U);
}

TEST_F(SpectatorLimits, AChangeOfSidesNeedsRoomThereAndMakesRoomHere) {
    const PlayerId player = join().player();
    const PlayerId fan = join({.spectator = true}).player();
    EXPECT_FALSE(server().set_spectator(player, true));
    EXPECT_FALSE(server().set_spectator(fan, false));
    EXPECT_TRUE(server().set_spectator(fan, true));
    EXPECT_FALSE(server().is_spectator(player));

    server().kick(player, "make room");
    settle();
    EXPECT_FALSE(server().set_spectator(player, false));
    EXPECT_TRUE(server().set_spectator(fan, false));
    EXPECT_EQ(fate_of({}), DisconnectCause::server_full);
    EXPECT_EQ(fate_of({.spectator = true}), std::nullopt);
}

TEST(ByDefault, AServerTakesNoSpectator) {
    Stage stage;
    Client& fan = stage.knock({.spectator = true});
    stage.settle();
    EXPECT_EQ(cause_of(fan), DisconnectCause::server_full);
}

}  // namespace spectators_test
