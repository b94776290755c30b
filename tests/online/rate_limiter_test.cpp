#include <gtest/gtest.h>
#include <throng/online/rate_limiter.hpp>

namespace throng::online::rate_limiter_test {

using namespace std::chrono_literals;

TEST(RateLimiter, AllowsABurstAndThenTheRateToEachHostApart) {
    RateLimiter limiter{100ms, 3};
    int taken = 0;
    for (Time now{}; now < Time{1s}; now += 1ms) taken += limiter.take("a", now) ? 1 : 0;
    EXPECT_EQ(taken, 3 + 9);
    EXPECT_EQ(limiter.wait("a", Time{990ms}), 10ms);
    EXPECT_TRUE(limiter.take("b", Time{990ms}));
    taken = 0;
    while (limiter.take("a", Time{1h})) ++taken;
    EXPECT_EQ(taken, 3);
}

TEST(RateLimiter, ManyPassingHostsDoNotFreeOneThatIsHeld) {
    RateLimiter limiter{1s, 1};
    ASSERT_TRUE(limiter.take("held", {}));
    for (int host = 0; host < 20'000; ++host) ASSERT_TRUE(limiter.take(std::to_string(host), {}));
    EXPECT_FALSE(limiter.take("held", {}));
}

TEST(Hosts, AreAnIpv4AddressOrTheFirstHalfOfAnIpv6One) {
    EXPECT_EQ(host_of("192.0.2.7:80"), "192.0.2.7");
    EXPECT_EQ(host_of("[::ffff:192.0.2.7]:80"), "192.0.2.7");
    EXPECT_EQ(host_of("[2001:db8:0:1:a:b:c:d]:80"), "2001:db8:0:1::/64");
    EXPECT_EQ(host_of("2001:db8:0:1::5"), "2001:db8:0:1::/64");
    EXPECT_EQ(host_of("steam:76561197960287930"), "steam:76561197960287930");
}

}  // namespace throng::online::rate_limiter_test
