#include "support/testing.hpp"

namespace listen_server_test {

using namespace test_game;

/// Gives a player an actor, makes every kind of call on it and ends it. Returns all that the player saw.
std::vector<std::string> play_script(Scene& scene, Client& player) {
    const auto soldier = scene.spawn<Soldier>({.ammo = 5}, player.player());
    call<&Piece::tell>(soldier, 1);
    scene.advance(second);

    soldier->health = 50;
    soldier->shots.fire(2);
    call<&Piece::announce>(soldier, 3);
    call<&Piece::flash>(soldier, 4);
    call<&Piece::whisper>(soldier, 5);
    call<&Piece::tell>(soldier, 6);
    call<&Piece::request>(player.world().get<Soldier>(soldier), 7);
    call<&Piece::nudge>(player.world().get<Soldier>(soldier), 8);
    scene.advance(second);

    scene.world().destroy(soldier);
    scene.advance(second);
    return lines(player.world());
}

TEST(ListenServer, TheHostSeesWhatARemotePlayerOfADedicatedServerSees) {
    Scene dedicated;
    Scene listening;
    const std::vector<std::string> remote = play_script(dedicated, dedicated.join());
    EXPECT_EQ(play_script(listening, listening.join_as_host()), remote);
    EXPECT_EQ(lines(listening.world()), lines(dedicated.world()));

    for (const char* const line : {"tell 1", "shot 2", "announce 3", "flash 4", "whisper 5", "tell 6"})
        EXPECT_THAT(remote, Contains(line).Times(1));
    EXPECT_THAT(lines(dedicated.world()),
                testing::UnorderedElementsAre("spawn 100", "request 7", "nudge 8", "destroy"));
}

TEST(ListenServer, TheHostIsOnePlayerAmongOthersAndGetsOnlyWhatItMaySee) {
    Scene scene;
    Client& host = scene.join_as_host();
    Client& guest = scene.join();
    const auto crate = scene.spawn<Crate>({.position = {1.234F}, .ammo = 5}, guest.player());
    call<&Piece::announce>(crate, 1);
    EXPECT_EQ(scene.settle(guest), "");
    EXPECT_THAT(scene.server().players(), testing::UnorderedElementsAre(host.player(), guest.player()));

    const auto copy = host.world().get<Crate>(crate);
    EXPECT_EQ(std::pair(copy->position.x, copy->ammo), std::pair(1.23F, 0));
    EXPECT_EQ(call<&Piece::request>(copy, 1), CallStatus::not_owner);
    EXPECT_THAT(lines(host.world()), ElementsAre("spawn 100", "announce 1"));
}

TEST(ListenServer, TheHostHasNoByteCap) {
    Scene scene{{.server = {.bits_per_second = 16'000}}};
    Client& host = scene.join_as_host();
    for (int count = 0; count < 2000; ++count) scene.spawn<Crate>();
    scene.advance(5);
    EXPECT_EQ(scene.difference(host), "");
}

TEST(ListenServer, TheHostGoesThroughAdmission) {
    Scene scene;
    scene.server().on_admit([](const Applicant&) -> Result<> { return Error{"closed"}; });
    Client& host = scene.add_host();
    scene.advance(second);
    EXPECT_EQ(cause_of(host), DisconnectCause::refused);
}

TEST(Standalone, TwoLocalPlayersPlayWithoutANetwork) {
    std::array<Journal, 3> journals;
    Server server{game_schema()};
    server.world().set_context(journals[0]);
    Client left{game_schema(), server.local_transport()};
    Client right{game_schema(), server.local_transport()};
    left.world().set_context(journals[1]);
    right.world().set_context(journals[2]);
    left.on_input([] { return Move{.forward = 1}; });

    server.on_join([&](PlayerId player) { server.world().possess(server.world().spawn<Soldier>(), player); });
    for (Time now{}; now < Time{1s}; now += 10ms) {
        server.update(now);
        left.update(now);
        right.update(now);
    }
    EXPECT_GT(right.world().get<Soldier>(left.world().possessed())->position.x, 20);
}

}  // namespace listen_server_test
