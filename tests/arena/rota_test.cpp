#include "arena/bots/rota.hpp"

#include <gmock/gmock.h>

#include <vector>

namespace throng::arena::rota_test {

using namespace std::chrono_literals;

constexpr std::size_t crowd = 1000;

int turns_at(Rota& rota, Time now) {
    int turns = 0;
    rota.run(crowd, now, [&](std::size_t) { ++turns; });
    return turns;
}

TEST(Rota, GivesEachOfACrowdOneTurnATick) {
    Rota rota;
    std::vector<int> turns(crowd);
    for (Time now{0ms}; now <= Time{1s}; now += 1ms)
        rota.run(crowd, now, [&](std::size_t member) { ++turns[member]; });
    EXPECT_THAT(turns, testing::Each(testing::AnyOf(ticks_per_second, ticks_per_second + 1)));
}

TEST(Rota, SpreadsTheTurnsOverTheTick) {
    Rota rota;
    turns_at(rota, Time{});
    for (Time now{1ms}; now < Time{100ms}; now += 1ms) EXPECT_NEAR(turns_at(rota, now), 30, 1);
}

TEST(Rota, DoesNotMakeUpForAStallInOneBurst) {
    Rota rota;
    turns_at(rota, Time{});
    EXPECT_LT(turns_at(rota, Time{1s}), 150);
}

}  // namespace throng::arena::rota_test
