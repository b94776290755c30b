#include <set>

#include "support/meddler.hpp"
#include "support/testing.hpp"

namespace admission_test {

using namespace test_game;

struct Admission : SceneTest {
    Admission() : SceneTest({.server = {.max_players = 2}}) {
        server().on_join([this](PlayerId player) { joined.push_back(player); });
        server().on_refusal(
            [this](std::string_view, const Disconnect& why) { refusals.push_back(why.cause); });
    }

    std::vector<PlayerId> joined;
    std::vector<DisconnectCause> refusals;
};

TEST_F(Admission, BothSidesLearnOfAJoinOnceAndAgreeOnThePlayer) {
    Client& client = knock({}, hostile);
    int connects = 0;
    client.on_connect([&] { ++connects; });
    EXPECT_FALSE(client.connected());
    EXPECT_FALSE(client.player());
    advance(3 * second);
    EXPECT_EQ(connects, 1);
    EXPECT_THAT(joined, ElementsAre(client.player()));
    EXPECT_EQ(server().players(), joined);
    EXPECT_FALSE(client.ending());
}

TEST_F(Admission, TheHookSeesAnyTicketOnceAndTheAddress) {
    std::string ticket(8192, '\xff');
    ticket[5] = '\0';
    std::vector<std::pair<std::string, std::string>> applicants;
    server().on_admit([&](const Applicant& applicant) -> Result<> {
        applicants.emplace_back(applicant.ticket, applicant.address);
        return {};
    });
    const PlayerId player = join(hostile, {.ticket = ticket}).player();
    EXPECT_THAT(applicants, ElementsAre(std::pair{ticket, server().address_of(player)}));
    EXPECT_THAT(server().address_of(player), HasSubstr("simulated client"));
    EXPECT_EQ(server().ticket_of(player), ticket);
}

TEST_F(Admission, ANameIsMadeFitToShowAndAnIdentityIsKept) {
    server().on_admit(
        [](const Applicant& applicant) { return Verdict::accept_as("id " + std::string{applicant.name}); });
    Client& client = join(lossy, {.name = " Ann\n\xff" + std::string(500, 'x')});
    const PlayerId player = client.player();
    const std::string name = "Ann \xef\xbf\xbd" + std::string(57, 'x');
    EXPECT_EQ(server().name_of(player), name);
    EXPECT_EQ(server().identity_of(player), "id " + name);
    client.disconnect();
    advance(2 * second);
    EXPECT_EQ(server().identity_of(player), "");
}

TEST_F(Admission, AVerdictThatIsPutOffIsAskedForInEachTickAndHoldsNoPlace) {
    std::map<std::string, std::set<std::uint64_t>> numbers;
    Verdict for_the_slow = Verdict::later();
    server().on_admit([&](const Applicant& applicant) {
        numbers[std::string{applicant.name}].insert(applicant.number);
        return applicant.name == "quick" ? Verdict{} : for_the_slow;
    });
    const std::array slow{&knock({.name = "first"}, lossy), &knock({.name = "second"}, lossy)};
    advance(3 * second);
    join({}, {.name = "quick"});
    EXPECT_FALSE(slow[0]->connected() || slow[0]->ending());

    for_the_slow = {};
    advance(2 * second);
    EXPECT_NE(slow[0]->connected(), slow[1]->connected());
    EXPECT_THAT(refusals, ElementsAre(DisconnectCause::server_full));
    EXPECT_EQ(numbers["first"].size(), 1U);
    EXPECT_NE(numbers["first"], numbers["second"]);
}

TEST_F(Admission, OneWhoWaitsMayLeaveAndWaitsNoLongerThanTheTimeout) {
    int askings = 0;
    server().on_admit([&](const Applicant&) {
        ++askings;
        return Verdict::later();
    });
    Client& patient = knock({.timeout = 60s});
    Client& hasty = knock();
    advance(second);
    hasty.disconnect();
    advance(11 * second);
    EXPECT_THAT(refusals, ElementsAre(DisconnectCause::left, DisconnectCause::timed_out));
    EXPECT_THAT(patient.ending().value().message(), HasSubstr("could not decide in time"));
    askings = 0;
    advance(second);
    EXPECT_EQ(askings, 0);
}

TEST_F(Admission, AClientSendsNoTicketOverATransportThatDoesNotEncrypt) {
    Meddler plain{network().connect()};
    plain.claims_encryption = false;
    std::string sent;
    plain.on_send = [&](const Buffer& bytes) {
        for (const std::byte byte : bytes) sent += static_cast<char>(byte);
    };
    Client client{game_schema(), plain, {.ticket = "open sesame"}};
    for (int tick = 0; tick < second; ++tick, advance()) client.update(now());
    EXPECT_THAT(client.ending().value().message(), HasSubstr("needs a transport that encrypts"));
    EXPECT_THAT(sent, testing::Not(HasSubstr("sesame")));
    EXPECT_THAT(joined, IsEmpty());
}

TEST(PlainServer, AdmitsANameButNoTicket) {
    SimulatedNetwork network;
    Meddler plain{network.server()};
    plain.claims_encryption = false;
    Server server{game_schema(), plain};
    Client named{game_schema(), network.connect(), {.name = "Ann"}};
    Client secretive{game_schema(), network.connect(), {.ticket = "open sesame"}};
    for (Time now{}; now < Time{1s}; now += 20ms) {
        server.update(now);
        named.update(now);
        secretive.update(now);
    }
    EXPECT_EQ(server.name_of(named.player()), "Ann");
    EXPECT_THAT(secretive.ending().value().message(), HasSubstr("needs a transport that encrypts"));
}

TEST_F(Admission, TheServerNamesItsStagesAndCountsTheBytesOfThoseWhoLeft) {
    Client& client = join();
    const std::uint64_t of_player = server().stats(client.player()).link.bytes_sent;
    client.disconnect();
    advance(2 * second);
    ASSERT_TRUE(server().idle());
    EXPECT_GT(server().stats().bytes_sent, of_player);
    EXPECT_GT(server().stats().bytes_received, 0U);

    std::vector<ServerStage> stages;
    server().on_stage([&](ServerStage stage) { stages.push_back(stage); });
    advance();
    using enum ServerStage;
    EXPECT_THAT(stages, ElementsAre(receive, step, capture, send));
}

TEST_F(Admission, ARefusedClientIsToldWhyAndSeesNothingOfTheWorld) {
    spawn<Crate>();
    server().on_admit([](const Applicant&) -> Result<> { return Error{"members only"}; });
    Client& client = knock({}, lossy);
    std::vector<std::string> endings;
    client.on_disconnect([&](const Disconnect& why) { endings.push_back(why.detail); });
    advance(5 * second);
    EXPECT_EQ(cause_of(client), DisconnectCause::refused);
    EXPECT_THAT(endings, ElementsAre("members only"));
    EXPECT_THAT(lines(client.world()), IsEmpty());
    EXPECT_THAT(joined, IsEmpty());
    EXPECT_THAT(refusals, ElementsAre(DisconnectCause::refused));
}

TEST_F(Admission, ThePlayerLimitHoldsForClientsThatComeAtOnce) {
    const std::array clients{&knock(), &knock(), &knock()};
    advance(second);
    EXPECT_EQ(server().player_count(), 2U);
    EXPECT_EQ(cause_of(*clients[2]), DisconnectCause::server_full);
    EXPECT_THAT(refusals, ElementsAre(DisconnectCause::server_full));
}

TEST_F(Admission, ALeaverMakesRoomForAPlayerWithAnotherId) {
    join();
    join().disconnect();
    advance(second);
    join();
    ASSERT_THAT(joined, SizeIs(3));
    EXPECT_NE(joined[2], joined[1]);
    EXPECT_EQ(server().ticket_of(joined[1]), "");
    EXPECT_EQ(server().address_of(joined[1]), "");
    EXPECT_EQ(server().stats(joined[1]).link.packets_sent, 0U);
}

TEST_F(Admission, ConnectionsThatNeverIntroduceThemselvesTakeNoPlaceAndTimeOut) {
    network().connect();
    network().connect();
    advance(second);
    join();
    advance(11 * second);
    EXPECT_THAT(joined, SizeIs(1));
    EXPECT_THAT(refusals, ElementsAre(DisconnectCause::timed_out, DisconnectCause::timed_out));
}

TEST_F(Admission, AClientGivesUpOnAServerThatNeverAnswers) {
    Client& client = knock({.timeout = 2s}, cut_off);
    advance(2 * second - 5);
    EXPECT_FALSE(client.ending());
    advance(10);
    EXPECT_THAT(cause_of(client), testing::AnyOf(DisconnectCause::timed_out, DisconnectCause::unreachable));
}

TEST_F(Admission, OnJoinMayGiveThePlayerAnActorAndCallIt) {
    server().on_join([&](PlayerId player) {
        const auto soldier = spawn<Soldier>();
        world().possess(soldier, player);
        call<&Piece::tell>(soldier, 1);
    });
    Client& client = join(lossy);
    EXPECT_EQ(settle(client), "");
    EXPECT_THAT(values(client.world(), "tell", client.world().possessed()), ElementsAre(1));
}

TEST_F(Admission, OnJoinMayKickThePlayer) {
    server().on_join([&](PlayerId player) { server().kick(player, "not you"); });
    Client& client = knock();
    advance(second);
    EXPECT_EQ(cause_of(client), DisconnectCause::kicked);
    EXPECT_EQ(server().player_count(), 0U);
}

TEST_F(Admission, StatisticsDescribeEachConnection) {
    const auto crate = spawn<Crate>();
    server().on_tick([&](Step step) { crate->health = static_cast<int>(step.tick % 256); });
    Client& near = join();
    Client& far = join({.delay = 150ms, .loss = 0.2});
    advance(10 * second);

    const LinkStats to_near = server().stats(near.player()).link;
    const LinkStats to_far = server().stats(far.player()).link;
    EXPECT_LT(to_near.round_trip, 100ms);
    EXPECT_EQ(to_near.packets_lost, 0U);
    EXPECT_THAT(to_far.round_trip, testing::AllOf(testing::Ge(300ms), testing::Lt(400ms)));
    EXPECT_NEAR(to_far.loss, 0.2, 0.12);
    EXPECT_EQ(to_far.bytes_sent, traffic(far).down.bytes);
    EXPECT_EQ(far.stats().link.bytes_sent, traffic(far).up.bytes);
}

}  // namespace admission_test
