#include "arena/client/browser/pinger.hpp"

#include <fmt/core.h>

#include "support.hpp"

namespace throng::arena::client::browser_test {

struct Pinging : ListTest {
    Pinging() {
        for (int number = 0; number < 10'000; ++number)
            list.add(Source::lobby, server(fmt::format("{:04}", number)), Time{});
    }

    void run_for(Duration time, RowRange in_view = {}) {
        for (const Time end = now + time; now < end; now += Pinger::turn / 2) {
            pinger.update(now, in_view);
            for (; answers && answered < asked.size(); ++answered)
                replies[answered](online::Probe{server(asked[answered].substr(0, 4)), 20ms});
        }
    }

    Time now{1s};
    bool answers = true;
    std::size_t answered = 0;
    std::vector<std::string> asked;
    std::vector<Pinger::OnProbe> replies;
    Pinger pinger{list, [this](std::string_view address, Pinger::OnProbe reply) {
                      asked.emplace_back(address);
                      replies.push_back(std::move(reply));
                  }};
};

TEST_F(Pinging, RowsInViewComeFirstThenFavouritesThenTheRest) {
    ASSERT_TRUE(list.toggle_favourite(row("9000")));
    run_for(Pinger::turn, {5000, 5002});
    EXPECT_THAT(std::vector(asked.begin(), asked.begin() + 4),
                ElementsAre("5000:27015", "5001:27015", "9000:27015", "0000:27015"));
}

TEST_F(Pinging, OnlyRowsInViewAreAskedAgainSoonAndTheRateIsBounded) {
    run_for(6s, {5000, 5001});
    EXPECT_EQ(std::ranges::count(asked, "5000:27015"), 2);
    EXPECT_EQ(std::ranges::count(asked, "0000:27015"), 1);
    EXPECT_EQ(asked.size(), 6U * 128);
    EXPECT_EQ(row("0000").ping, 20ms);
}

TEST_F(Pinging, SilentServersDoNotPileUpQueries) {
    answers = false;
    run_for(2s);
    EXPECT_EQ(std::ssize(asked), Pinger::most_under_way);
}

TEST_F(Pinging, AnotherServersAnswerIsNoPing) {
    answers = false;
    run_for(Pinger::turn);
    replies[0](online::Probe{server("another"), 20ms});
    run_for(Pinger::turn);
    EXPECT_FALSE(row("0000").ping);
}

}  // namespace throng::arena::client::browser_test
