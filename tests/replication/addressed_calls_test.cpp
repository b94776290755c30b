#include "support/staging.hpp"

namespace addressed_calls_test {

using namespace test_game;

struct AddressedCalls : StageTest {
    Client& carol = join();
    Ref<Figure> actor = spawn(Kind::plain, {}, alices());

    AddressedCalls() { settle(); }

    /// The initials of those who have run a call since the last time, once for each call.
    std::string hearers() {
        settle();
        std::string initials;
        for (const auto& [client, initial] : {std::pair{&alice, 'a'}, {&bob, 'b'}, {&carol, 'c'}}) {
            initials.append(said(*client, {}, {"tell", "whisper", "announce", "flash"}).size(), initial);
            forget(*client);
        }
        return initials;
    }

    /// The same for a reliable client call, and then for a multicast, which must agree.
    std::string hearers_of(const To& address) {
        EXPECT_EQ(call<&Figure::tell>(address, actor, 1), CallStatus::accepted);
        std::string initials = hearers();
        EXPECT_EQ(call<&Figure::announce>(address, actor, 1), CallStatus::accepted);
        EXPECT_EQ(hearers(), initials);
        return initials;
    }
};

INSTANTIATE_TEST_SUITE_P(, AddressedCalls, every_setting(), testing::PrintToStringParamName());

TEST_P(AddressedCalls, ReachAPlayerInPlaceOfTheOwnerEvenIfThereIsNone) {
    EXPECT_EQ(hearers_of(To::player(bob.player())), "b");
    world().set_owner(actor, {});
    EXPECT_EQ(hearers_of(To::player(carol.player())), "c");
}

TEST_P(AddressedCalls, ReachEachListedPlayerOnceAndNobodyWhoIsGone) {
    const PlayerId successor{bob.player().index, bob.player().generation + 1};
    EXPECT_EQ(hearers_of(To::players({carol.player(), alice.player(), carol.player(), {}, successor})), "ac");
    EXPECT_EQ(hearers_of(To::players({})), "");
}

TEST_P(AddressedCalls, ReachATeam) {
    world().set_team(bob.player(), 4);
    world().set_team(carol.player(), 4);
    EXPECT_EQ(hearers_of(To::team(4)), "bc");
    EXPECT_EQ(hearers_of(To::team(0)), "");
}

TEST_P(AddressedCalls, ReachARoom) {
    world().enter_room(alice.player(), 1);
    world().enter_room(bob.player(), 2);
    world().enter_room(bob.player(), 1);
    EXPECT_EQ(hearers_of(To::room(1)), "ab");
    EXPECT_EQ(hearers_of(To::room(2)), "b");
}

TEST_P(AddressedCalls, ReachThoseWhoseViewpointIsWithinARadius) {
    server().set_camera(alice.player(), Point{100, 0, 11});
    server().set_camera(bob.player(), Point{100, 9});
    server().set_camera(carol.player(), {});
    world().possess(spawn(Kind::pawn, {.position = {95}}), carol.player());
    settle();
    EXPECT_EQ(hearers_of(To::radius({100}, 10)), "bc");
}

TEST_P(AddressedCalls, ReachThoseForWhomATestHoldsAtOnce) {
    PlayerId chosen = bob.player();
    call<&Figure::tell>(To::where([&](PlayerId player) { return player == chosen; }), actor, 1);
    chosen = carol.player();
    EXPECT_EQ(hearers(), "b");
}

TEST_P(AddressedCalls, ReachOnlyThoseWhoMayHoldTheActor) {
    world().set_room(actor, 1);
    world().enter_room(carol.player(), 1);
    EXPECT_EQ(hearers_of(To::where([](PlayerId) { return true; })), "ac");
    call<&Figure::announce>(actor, 1);
    EXPECT_EQ(hearers(), "ac");
}

TEST_P(AddressedCalls, AnUnreliableMulticastStaysWithinItsReach) {
    calm();
    call<&Figure::flash>(To::players({alice.player(), bob.player()}), actor, 1);
    EXPECT_EQ(hearers(), usual_tier() == Tier::foreground ? "ab" : "a");
    call<&Figure::whisper>(To::player(bob.player()), actor, 1);
    EXPECT_EQ(hearers(), "b");
}

TEST_P(AddressedCalls, KeepTheirOrderAmongOthers) {
    for (int number = 0; number < 60; number += 2) {
        call<&Figure::tell>(To::player(alice.player()), actor, number);
        call<&Figure::tell>(actor, number + 1);
        advance(number % 3);
    }
    settle();
    EXPECT_EQ(said(alice, actor, {"tell"}), numbered("tell", 60));
}

TEST_P(AddressedCalls, AreNotForServerCallsOrClients) {
    const To address = To::player(bob.player());
    EXPECT_EQ(call<&Figure::request>(address, actor, 1), CallStatus::wrong_direction);
    EXPECT_EQ(call<&Figure::request>(address, on(alice, actor), 1), CallStatus::wrong_direction);
    EXPECT_EQ(call<&Figure::tell>(address, on(alice, actor), 1), CallStatus::wrong_direction);
    EXPECT_EQ(hearers(), "");
    EXPECT_THAT(said(world(), actor, {"request"}), IsEmpty());
}

struct Bell : Actor {
    static constexpr std::string_view located_name = "LocatedBell";

    int swing = 0;

    void tick() const { say(*this, "near and reliable"); }
    void chime() const { say(*this, "middle"); }
    void toll() const { say(*this, "far"); }

    static constexpr auto replication() {
        return describe<Bell>("Bell", field<&Bell::swing>("swing", background),
                              multicast_rpc<&Bell::tick>("tick", reliable, reach(Tier::foreground)),
                              multicast_rpc<&Bell::chime>("chime", reach(Tier::midground)),
                              multicast_rpc<&Bell::toll>("toll", reach(Tier::background)));
    }
};

struct Reach : StageTest {
    Reach() : StageTest(schema_with_located<Bell>()) {}
};

INSTANTIATE_TEST_SUITE_P(, Reach, every_setting(), testing::PrintToStringParamName());

TEST_P(Reach, AMulticastRunsInTheTierThatItNamesAndTheNearerOnes) {
    const auto bell = spawn_own<Bell>({}, alices());
    calm();
    call<&Bell::tick>(bell);
    call<&Bell::chime>(bell);
    call<&Bell::toll>(bell);
    settle();
    Lines due{"far", "middle", "near and reliable"};
    EXPECT_THAT(said(alice), testing::UnorderedElementsAreArray(due));
    due.resize(due.size() - static_cast<std::size_t>(usual_tier()));
    EXPECT_THAT(said(bob), testing::UnorderedElementsAreArray(due));
    EXPECT_THAT(said(world()), IsEmpty());
}

}  // namespace addressed_calls_test
