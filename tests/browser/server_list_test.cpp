#include "support.hpp"

namespace throng::arena::client::browser_test {

using Sources = ListTest;

TEST_F(Sources, AServerFoundTwiceIsOneRowWithTheLobbysFacts) {
    online::Listing impostor = server("a", {.players = 5});
    impostor.address = "elsewhere:1";
    list.add(Source::local, impostor, Time{1s});
    list.add(Source::lobby, server("a"), Time{1s});
    list.add(Source::local, impostor, Time{2s});
    EXPECT_THAT(names(), ElementsAre("a"));
    EXPECT_EQ(row("a").sources(), "lobby, local");
    EXPECT_EQ(row("a").listing.address, "a:7777");
    EXPECT_EQ(row("a").listing.info.players, 0);
}

TEST_F(Sources, AServerThatAnswersFromTwoAddressesKeepsItsFirst) {
    online::Listing again = server("a", {.players = 5});
    again.address = "elsewhere:1";
    list.add(Source::local, server("a"), Time{1s});
    list.add(Source::local, again, Time{1s});
    EXPECT_EQ(row("a").listing.address, "a:7777");
    EXPECT_EQ(row("a").listing.info.players, 5);
}

TEST_F(Sources, ARowGoesWithItsLastSource) {
    list.add(Source::lobby, server("a"), Time{1s});
    list.add(Source::local, server("a"), Time{1s});
    list.add(Source::lobby, server("b"), Time{2s});
    list.forget(Source::lobby, Time{2s});
    EXPECT_EQ(row("a").sources(), "local");
    list.forget(Source::local, Time{2s});
    EXPECT_THAT(names(), ElementsAre("b"));
}

TEST_F(Sources, AChangeMovesItsRow) {
    list.add(Source::lobby, server("a"), Time{1s});
    list.add(Source::lobby, server("b"), Time{1s});
    EXPECT_THAT(names(), ElementsAre("a", "b"));
    list.add(Source::lobby, server("b", {.players = 1}), Time{2s});
    EXPECT_THAT(names(), ElementsAre("b", "a"));
}

using Favourites = ListTest;

TEST_F(Favourites, OneThatHasGoneIsAbsentUntilARunAtItsAddressIsFound) {
    list.add(Source::lobby, server("a"), Time{1s});
    ASSERT_TRUE(list.toggle_favourite(row("a")));
    EXPECT_THAT(favourites, ElementsAre(Favourite{"a:7777", "a"}));

    list.forget(Source::lobby, Time{2s});
    EXPECT_THAT(check_joinable(row("a")).error().message, HasSubstr("absent"));
    EXPECT_EQ(list.size(), 0U);

    online::Listing restarted = server("renamed");
    restarted.address = "a:7777";
    list.add(Source::local, restarted, Time{3s});
    EXPECT_THAT(names(), ElementsAre("renamed"));
    EXPECT_TRUE(row("renamed").is_favourite);
}

TEST_F(Favourites, AnAbsentOneIsShownOnceAndCanBeDropped) {
    favourites = {{"a:1", "a"}, {"a:1", "again"}};
    EXPECT_THAT(names(), ElementsAre("a"));
    ASSERT_TRUE(list.toggle_favourite(row("a")));
    EXPECT_THAT(names(), IsEmpty());
    EXPECT_THAT(favourites, IsEmpty());
}

TEST_F(Favourites, ThereAreNoMoreThanTheSettingsCanHold) {
    favourites.assign(most_favourites, {"b:1", "b"});
    list.add(Source::lobby, server("a"), Time{1s});
    EXPECT_FALSE(list.toggle_favourite(row("a")));
    EXPECT_EQ(favourites.size(), most_favourites);
}

}  // namespace throng::arena::client::browser_test
