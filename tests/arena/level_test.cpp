#include <gmock/gmock.h>

#include "arena/mind/atlas.hpp"
#include "arena/rules/default_map.hpp"
#include "arena/rules/fighter.hpp"
#include "arena/rules/text.hpp"

namespace throng::arena::level_test {

using testing::HasSubstr;

const std::string small_level =
    "name Small yard  # a comment\n"
    "\n"
    "box at 0 0 -1 size 20 20 1 look floor\n"
    "start facing 90 at 1 2 0\n";

std::string error_of(const std::string& text) {
    const auto map = parse_map(text, "a.level");
    return map ? "" : map.error().message;
}

float height_at(const Collision& solid, float x, float y) {
    return solid.cast({x, y, 20}, {0, 0, -40}).value().point.z;
}

TEST(Level, HasWhatItsLinesSay) {
    const auto map = parse_map(small_level +
                                   "ramp from 0 5 0 to 8 5 4 width 2\n"
                                   "lift at -5 0 0 size 2 2 0.5 rise 3 seconds 10\n"
                                   "pickup at 3 4 0 gives blades",
                               "a.level")
                         .value();
    EXPECT_EQ(map->name, "Small yard");
    EXPECT_EQ(map->starts.at(0).place, glm::vec3(1, 2, 0));
    EXPECT_FLOAT_EQ(map->starts.at(0).yaw, glm::radians(90.0F));
    EXPECT_EQ(map->supplies.at(0).goods, Goods::blades);
    EXPECT_NEAR(height_at(map->ground, 0, 0), 0, 0.01);
    EXPECT_NEAR(height_at(map->ground, 6, 5), 3, 0.01);
    EXPECT_NEAR(height_at(map->solid({300, 1.0F / 30}), -5, 0), 0.5, 0.01);
    EXPECT_NEAR(height_at(map->solid({150, 1.0F / 30}), -5, 0), 3.5, 0.01);
}

TEST(Level, AnErrorNamesItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"bxo at 0 0 0", R"(unknown kind of line "bxo": did you mean "box"?)"},
        {"teleporter", "it is one of name, box, ramp, lift, start, pickup"},
        {"box at 0 0 0 szie 1 1 1", R"(unknown key "szie": did you mean "size"?)"},
        {"pickup at 0 0 0 gives rocket", R"(did you mean "rockets"?)"},
        {"box at 0 0 0", R"(a box needs "size")"},
        {"start at 0 0", R"("at" takes 3 numbers, not 2)"},
        {"start at 0 0 0 at 1 1 1", R"("at" is given twice)"},
        {"start at 0 1,5 0", R"(with a point for decimals, not "1,5")"},
        {"start at 0 nan 0", R"(not "nan")"},
        {"start at 0 x 0", R"("at" takes numbers from -250 to 250, with a point for decimals, not "x")"},
        {"start at +-1 0 0", R"(not "+-1")"},
        {"start 5 at 0 0 0", R"(unknown key "5")"},
        {"box at 0 0 0 size 1 0 1", R"("size" takes numbers from 0.05 to 500)"},
        {"ramp from 0 0 0 to 0 0 5 width 1", "a ramp's ends must be apart"},
        {"start at 11 0 0", "no ground under it"},
        {"start at 0 0 -5", "no ground under it"},
        {"start at 0 0 -100", "no ground under it"},
        {"start at 0 0 -0.5", "inside a box"},
        {"start at -5 -5 0\nbox at -5 -5 0 size 8 8 8", "inside a box"},
        {"start at -5 -5 0\nbox at -5 -5 1.5 size 2 2 0.05", "inside a box"},
        {"name Other", "already has a name"},
        {"\x1b[2J", R"(unknown kind of line "[2J")"}};
    for (const auto& [line, cause] : cases) {
        EXPECT_THAT(error_of(small_level + line), testing::StartsWith("a.level:5: ")) << line;
        EXPECT_THAT(error_of(small_level + line), HasSubstr(cause));
    }
}

TEST(Level, AStartMayBeInTheAirOnARampOrOnALift) {
    EXPECT_EQ(error_of(small_level + "start at 0 0 9"), "");
    EXPECT_EQ(error_of(small_level + "ramp from 0 5 0 to 8 5 8 width 2\nstart at 4 5 4"), "");
    EXPECT_EQ(error_of(small_level + "lift at 20 0 0 size 2 2 0.5 rise 3\nstart at 20 0 0.5"), "");
}

TEST(Level, OneWithoutANameIsUntitled) {
    EXPECT_EQ(parse_map("box at 0 0 -1 size 2 2 1\nstart at 0 0 0", "a.level").value()->name, "Untitled");
}

TEST(Level, WhatIsNoLevelIsRefusedAsAWhole) {
    EXPECT_THAT(error_of(""), HasSubstr(R"(a.level: a level needs at least one "box" and one "start")"));
    EXPECT_THAT(error_of({"\xff\xfen\0a\0", 6}), HasSubstr(":1: this is not UTF-8"));
    EXPECT_THAT(error_of(small_level + std::string(longest_level, ' ')), HasSubstr("at most 256 KB"));
}

TEST(Level, AByteOrderMarkAndLineEndsChangeNothing) {
    for (const std::string line_end : {"\r\n", "\r"}) {
        std::string text = "\xef\xbb\xbf";
        for (const char letter : small_level) text += letter == '\n' ? line_end : std::string{letter};
        const auto map = parse_map(text, "a.level").value();
        EXPECT_EQ(map->name, "Small yard");
        EXPECT_EQ(map->starts.at(0).place, glm::vec3(1, 2, 0));
        EXPECT_EQ(error_of(text + "bxo"), error_of(small_level + "bxo"));
    }
}

TEST(Level, TabsAndNoBreakSpacesAreBlanks) {
    EXPECT_EQ(error_of(small_level + "start\tat\u00a0\u00a01 2\u00a03\n\u00a0"), "");
}

TEST(Level, InTheBuiltInOneEveryStartAndPickupIsOnOpenGroundThatBotsReach) {
    const auto map = default_map().value();
    Atlas atlas;
    const Navigation* const navigation = atlas.navigation_of(*map);
    ASSERT_TRUE(navigation);
    EXPECT_EQ(atlas.navigation_of(*default_map().value()), navigation);
    EXPECT_EQ(map->starts.size(), 12);

    std::vector<glm::vec3> places;
    for (const Map::Start& start : map->starts) places.push_back(start.place);
    for (const Map::Supply& supply : map->supplies) places.push_back(supply.place);
    for (const glm::vec3 place : places) {
        SCOPED_TRACE(testing::Message{} << place.x << ' ' << place.y << ' ' << place.z);
        EXPECT_LT(glm::distance(map->ground.push_out(fighter_movement.capsule, place), place), 0.05);
        const std::vector<glm::vec3> path = navigation->path({0, 10, 0}, place);
        ASSERT_FALSE(path.empty());
        EXPECT_LT(glm::distance(path.back(), place), 0.2);
    }
}

TEST(Text, IsCleanedForScreensAndLogs) {
    EXPECT_EQ(clean_text("  a\nb\x1b[0m ", 20), "a b [0m");
    EXPECT_EQ(clean_text("Z\xc3\xbcrich", 2), "Z");
    EXPECT_EQ(clean_text("a\xc3", 20), "a\xef\xbf\xbd");
}

}  // namespace throng::arena::level_test
