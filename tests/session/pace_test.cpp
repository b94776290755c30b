#include "support/testing.hpp"

namespace pace_test {

using namespace test_game;

TEST(Pace, AGameThatUpdatesOnceATickWithJitterIsNotOverloaded) {
    constexpr Duration tick{33'333'333};
    constexpr int updates = 300;
    Server server{game_schema()};
    for (int i = 0; i < updates; ++i) server.update(Time{i * tick + (i % 2 == 0 ? 50us : 0us)});
    EXPECT_GE(server.stats().ticks_sent, updates - 1);
    EXPECT_EQ(server.stats().background_slowdown, 1);
}

}  // namespace pace_test
