#include "arena/client/recent_profile.hpp"

#include <gmock/gmock.h>

namespace throng::arena::client::recent_profile_test {

TEST(RecentProfile, ForgetsTheOldAndPutsTheDearestFirst) {
    RecentProfile recent;
    for (std::uint64_t second = 0; second <= 20; ++second) {
        const std::uint64_t early = 8000 * std::min<std::uint64_t>(second, 10);
        recent.add(Time{} + std::chrono::seconds{second},
                   {{{"Blade", early},
                     {"Dot", 80 * second},
                     {"Fighter", 800 * second, {{"dead", 0}, {"pitch", 8 * second}, {"yaw", 16 * second}}}}});
    }
    ASSERT_EQ(recent.types().size(), 2);
    const Profile::Type& dearest = recent.types().front();
    EXPECT_EQ(dearest.name, "Fighter");
    EXPECT_DOUBLE_EQ(recent.bytes_a_second(dearest.bits), 100);
    ASSERT_EQ(dearest.fields.size(), 2);
    EXPECT_EQ(dearest.fields.front().name, "yaw");
}

}  // namespace throng::arena::client::recent_profile_test
