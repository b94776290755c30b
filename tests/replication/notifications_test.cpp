#include "support/staging.hpp"

namespace notifications_test {

using namespace test_game;

struct Notifications : StageTest {
    Ref<Figure> pawn = spawn(Kind::pawn, {.echo = 1});

    Notifications() {
        settle();
        forget(bob);
    }
};

INSTANTIATE_TEST_SUITE_P(, Notifications, every_setting(), testing::PrintToStringParamName());

TEST_P(Notifications, OnlyThoseOnEveryReceiptTellOfAValueThatTheClientHadWritten) {
    on(bob, pawn).health = on(bob, pawn).echo = 5;
    pawn->health = pawn->echo = 5;
    settle();
    EXPECT_THAT(said(bob), ElementsAre(testing::StartsWith("echo was 5")));
}

TEST_P(Notifications, NoneComesWithTheSpawnOrForAnotherFieldsChange) {
    Client& late = join();
    settle();
    pawn->health = 5;
    settle();
    EXPECT_THAT(said(late), ElementsAre("spawn 100", "health was 100"));
}

TEST_P(Notifications, TheValueBeforeIsWhatTheMemberHeld) {
    on(bob, pawn).health = 7;
    pawn->health = 50;
    settle();
    EXPECT_THAT(said(bob), ElementsAre("health was 7"));
}

TEST_P(Notifications, TheTickIsTheServersForThatValue) {
    server().on_tick([&](Step step) { pawn->echo = static_cast<int>(step.tick); });
    when(bob, "echo", [&](Handle) {
        EXPECT_THAT(said(bob).back(), testing::EndsWith(" " + std::to_string(on(bob, pawn).echo)));
    });
    settle();
    EXPECT_THAT(said(bob), SizeIs(Ge(3U)));
}

TEST_P(Notifications, AClientsOwnWriteStaysUntilTheServerChangesThatField) {
    on(bob, pawn).health = 7;
    pawn->position.x = 3;
    pawn->echo = 2;
    settle();
    EXPECT_EQ(on(bob, pawn).health, 7);
    EXPECT_EQ(pawn->health, 100);
    pawn->health = 101;
    settle();
    EXPECT_EQ(on(bob, pawn).health, 101);
}

}  // namespace notifications_test
