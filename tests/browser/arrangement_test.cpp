#include "support.hpp"

namespace throng::arena::client::browser_test {

struct Arrangement : ListTest {
    Arrangement() {
        favourites = {{"c:7777", "c"}, {"gone:1", "Away"}};
        list.add(Source::steam, server("a", {.mode = "coop", .level = "z", .needs_password = true}),
                 Time{1s});
        list.add(Source::local, server("B", {.mode = "deathmatch", .level = "x", .players = 8}), Time{1s});
        list.add(Source::lobby, server("c", {.mode = "battle", .level = "y", .players = 2, .schema = 1}),
                 Time{1s});
        list.set_ping("id of c", 9ms);
        list.set_ping("id of B", 80ms);
    }

    std::vector<std::string> sorted_by(Column column) {
        list.order.choose(column);
        return names();
    }

    std::vector<std::string> filtered_by(const Filter& filter) {
        list.filter = filter;
        return names();
    }
};

TEST_F(Arrangement, EachColumnSorts) {
    EXPECT_THAT(sorted_by(Column::favourite), ElementsAre("Away", "c", "a", "B"));
    EXPECT_THAT(sorted_by(Column::name), ElementsAre("a", "Away", "B", "c"));
    EXPECT_THAT(sorted_by(Column::mode), ElementsAre("c", "a", "B", "Away"));
    EXPECT_THAT(sorted_by(Column::level), ElementsAre("B", "c", "a", "Away"));
    EXPECT_THAT(sorted_by(Column::ping), ElementsAre("c", "B", "a", "Away"));
    EXPECT_THAT(sorted_by(Column::players), ElementsAre("B", "c", "a", "Away"));
    EXPECT_THAT(sorted_by(Column::source), ElementsAre("c", "B", "a", "Away"));
    EXPECT_THAT(sorted_by(Column::password), ElementsAre("B", "c", "a", "Away"));
}

TEST_F(Arrangement, TheSameColumnAgainReversesAllButThoseThatLackIt) {
    sorted_by(Column::ping);
    EXPECT_THAT(sorted_by(Column::ping), ElementsAre("B", "c", "a", "Away"));
    EXPECT_THAT(sorted_by(Column::ping), ElementsAre("c", "B", "a", "Away"));
}

TEST_F(Arrangement, ANewPingMovesItsRow) {
    sorted_by(Column::ping);
    list.set_ping("id of a", 1ms);
    EXPECT_THAT(names(), ElementsAre("a", "c", "B", "Away"));
}

TEST_F(Arrangement, EachFilterHidesAndTheyAddUp) {
    EXPECT_THAT(filtered_by({.name = "A"}), ElementsAre("a", "Away"));
    EXPECT_THAT(filtered_by({.name = "b"}), ElementsAre("B"));
    EXPECT_THAT(filtered_by({.mode = "coop"}), ElementsAre("a"));
    EXPECT_THAT(filtered_by({.has_room = true}), ElementsAre("c", "a"));
    EXPECT_THAT(filtered_by({.has_players = true}), ElementsAre("B", "c"));
    EXPECT_THAT(filtered_by({.no_password = true}), ElementsAre("B", "c", "Away"));
    EXPECT_THAT(filtered_by({.compatible = true}), ElementsAre("B", "a"));
    EXPECT_THAT(filtered_by({.favourites = true}), ElementsAre("c", "Away"));
    EXPECT_THAT(filtered_by({.has_room = true, .has_players = true}), ElementsAre("c"));
}

TEST_F(Arrangement, TheBestMatchIsOpenToAllThenFullestThenNearest) {
    list.add(Source::local, server("ticketed", {.players = 7, .needs_ticket = true}), Time{1s});
    EXPECT_EQ(best_match(list.shown()), nullptr);
    list.add(Source::local, server("empty"), Time{1s});
    list.add(Source::local, server("far", {.players = 1}), Time{1s});
    list.add(Source::local, server("near", {.players = 1}), Time{1s});
    list.set_ping("id of empty", 1ms);
    list.set_ping("id of near", 5ms);
    EXPECT_EQ(best_match(list.shown())->listing.info.name, "near");
}

}  // namespace throng::arena::client::browser_test
