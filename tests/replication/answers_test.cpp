#include "support/staging.hpp"

namespace answers_test {

using namespace test_game;

struct Shop : Actor {
    static constexpr std::string_view located_name = "LocatedShop";

    int stock = 1000;

    int buy(int count) { return stock -= count; }
    int haggle() const { return stock; }
    float weigh() const { return static_cast<float>(stock) / 300; }
    std::string greet(Caller from, const std::string& name) const {
        return (from.player == world().owner(handle()) ? "hello " : "who is ") + name;
    }
    void close() const { world().destroy(handle()); }
    Ref<Shop> branch() const { return world().spawn(Shop{.stock = 5}); }

    static constexpr auto replication() {
        return describe<Shop>(
            "Shop", field<&Shop::stock>("stock", background),
            server_rpc<&Shop::buy>("buy", reliable, args(range(1, 5))),
            server_rpc<&Shop::haggle>("haggle", reliable, per_second(2)),
            server_rpc<&Shop::weigh>("weigh", reliable, returns(quantize(0, 10, 0.5))),
            server_rpc<&Shop::greet>("greet", reliable, args(max_length(8)), returns(max_length(16))),
            server_rpc<&Shop::close>("close", reliable), server_rpc<&Shop::branch>("branch", reliable));
    }
};

template <class T>
auto into(std::vector<Answer<T>>& answers) {
    return [&answers](Answer<T> answer) { answers.push_back(std::move(answer)); };
}

Answer<int> refusal(CallStatus why) {
    return tl::unexpected{why};
}

struct Answers : StageTest {
    Answers() : StageTest(schema_with_located<Shop>()) { settle(); }

    Ref<Shop> shop = spawn_own<Shop>({}, alices());
    Ref<Shop> copy = alice.world().get<Shop>(shop);
    std::vector<Answer<int>> answers;
};

INSTANTIATE_TEST_SUITE_P(, Answers, every_setting(), testing::PrintToStringParamName());

TEST_P(Answers, EachComesOnceInOrderAndAfterTheStateOfItsTick) {
    std::vector<Answer<int>> due;
    for (int count = 1; count <= 100; ++count) {
        const auto on_answer = [&](Answer<int> left) {
            EXPECT_LE(copy->stock, left.value_or(0));
            answers.push_back(left);
        };
        ask<&Shop::buy>(copy, on_answer, 1);
        due.emplace_back(1000 - count);
        advance(count % 2);
    }
    settle();
    EXPECT_EQ(answers, due);
}

TEST_P(Answers, ComeInTheirFormats) {
    std::vector<Answer<float>> weights;
    std::vector<Answer<std::string>> greetings;
    ask<&Shop::weigh>(copy, into(weights));
    ask<&Shop::greet>(copy, into(greetings), "Alice");
    settle();
    EXPECT_THAT(weights, ElementsAre(3.5F));
    EXPECT_THAT(greetings, ElementsAre(std::string{"hello Alice"}));
}

TEST_P(Answers, ARefInOneResolves) {
    Ref<Shop> branch;
    ask<&Shop::branch>(copy, [&](Answer<Ref<Shop>> answer) { branch = answer.value(); });
    settle();
    ASSERT_TRUE(branch);
    EXPECT_EQ(branch.world(), &alice.world());
    EXPECT_EQ(branch->stock, 5);
}

TEST_P(Answers, ACallWithoutAResultIsAnsweredTooEvenIfItDestroysItsActor) {
    std::vector<Answer<void>> closings;
    ask<&Shop::close>(copy, into(closings));
    ask<&Shop::buy>(copy, into(answers), 1);
    settle();
    ASSERT_THAT(closings, SizeIs(1));
    EXPECT_TRUE(closings[0].has_value());
    EXPECT_THAT(answers, ElementsAre(refusal(CallStatus::no_actor)));
}

TEST_P(Answers, APlainCallOfTheSameFunctionTakesNobodysAnswer) {
    EXPECT_EQ(call<&Shop::buy>(copy, 5), CallStatus::accepted);
    ask<&Shop::buy>(copy, into(answers), 1);
    call<&Shop::buy>(copy, 5);
    settle();
    EXPECT_THAT(answers, ElementsAre(994));
}

TEST_P(Answers, WhatRunsOrIsRefusedOnThisSideIsAnsweredAtOnce) {
    ask<&Shop::buy>(shop, into(answers), 2);
    ask<&Shop::buy>(alice.world().spawn(Shop{.stock = 10}), into(answers), 1);
    ask<&Shop::buy>(copy, into(answers), 6);
    ask<&Shop::buy>(on<Shop>(bob, shop), into(answers), 1);
    ask<&Shop::buy>(Ref<Shop>{}, into(answers), 1);
    EXPECT_THAT(answers, ElementsAre(998, 9, refusal(CallStatus::out_of_range),
                                     refusal(CallStatus::not_owner), refusal(CallStatus::no_actor)));
    settle();
    EXPECT_THAT(answers, SizeIs(5));
}

TEST_P(Answers, TheCallerLearnsOfTheServersRefusal) {
    ask<&Shop::buy>(copy, into(answers), 1);
    world().set_owner(shop, bob.player());
    settle();
    EXPECT_THAT(answers, ElementsAre(refusal(CallStatus::not_owner)));
    EXPECT_EQ(shop->stock, 1000);
}

TEST_P(Answers, TheCallerLearnsOfARateLimit) {
    for (int count = 0; count < 4; ++count) ask<&Shop::haggle>(copy, into(answers));
    settle();
    const Answer<int> limited = refusal(CallStatus::rate_limited);
    EXPECT_THAT(answers, ElementsAre(1000, 1000, limited, limited));
}

TEST_P(Answers, TheCallerLearnsOfAKick) {
    ask<&Shop::buy>(copy, into(answers), 1);
    server().kick(alice.player(), "closed");
    settle();
    EXPECT_THAT(answers, ElementsAre(refusal(CallStatus::disconnected)));
}

TEST_P(Answers, TheCallerLearnsOfALostConnection) {
    Client& carol = join({.timeout = 2s});
    world().set_owner(shop, carol.player());
    settle();
    ask<&Shop::buy>(on<Shop>(carol, shop), into(answers), 1);
    cut(carol);
    settle();
    EXPECT_THAT(answers, ElementsAre(refusal(CallStatus::disconnected)));
}

TEST_P(Answers, TheCallerLearnsOfAChangeOfLevel) {
    ask<&Shop::buy>(copy, into(answers), 1);
    change_level(Level{"next"});
    settle();
    ASSERT_THAT(answers, SizeIs(1));
    EXPECT_FALSE(answers[0].has_value());
}

TEST_P(Answers, AHandlerMayAskAgainOrLeave) {
    std::function<void(Answer<int>)> again = [&](Answer<int> answer) {
        answers.push_back(answer);
        if (answer) ask<&Shop::buy>(copy, again, 1);
        if (answer == 997) alice.disconnect();
    };
    ask<&Shop::buy>(copy, again, 1);
    calm();
    EXPECT_THAT(answers, ElementsAre(999, 998, 997, refusal(CallStatus::disconnected)));
}

TEST(AnswersOfAClientThatIsDestroyed, AreDropped) {
    std::vector<Answer<int>> answers;
    Rig rig{Schema::of<Shop>()};
    Client& client = rig.add_client();
    rig.advance(second);
    const auto shop = rig.server().world().spawn<Shop>({}, {.owner = client.player()});
    rig.advance(second);
    ask<&Shop::buy>(on<Shop>(client, shop), into(answers), 1);
    rig.remove_client(client);
    rig.advance(second);
    EXPECT_THAT(answers, IsEmpty());
}

}  // namespace answers_test
