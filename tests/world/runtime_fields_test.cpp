#include "runtime_scene.hpp"

namespace runtime_fields_test {

using namespace runtime_scene;

TEST_F(Runtime, AFieldArrivesRoundedAndNotifies) {
    const auto changed = [&](Object& thing, const Value& before) {
        note(thing, fmt::format("was {}", std::get<double>(before)));
    };
    start({.fields = {{.name = "level",
                       .kind = Kind::float64,
                       .format = quantize(0, 10, 0.5),
                       .initial = 2,
                       .notify = changed}}});
    EXPECT_EQ(on(other)->get(0), Value{2.0});
    EXPECT_EQ(on(other)->type(), *type);
    set("level", 3.4);
    EXPECT_EQ(on(other)->get("level"), Value{3.5});
    EXPECT_THAT(log, UnorderedElementsAre("owner was 2", "other was 2"));
}

TEST_F(Runtime, NotifyAlwaysTellsOfAValueThatTheClientAlreadyWrote) {
    start({.fields = {counter({.name = "a", .notify_always = noting("a")})}});
    ASSERT_TRUE(on(other)->set("a", 5));
    set("a", 5);
    EXPECT_THAT(log, UnorderedElementsAre("owner a", "other a"));
}

TEST_F(Runtime, ConditionsChooseWhoGetsAField) {
    bool open = false;
    start({.fields = {counter({.name = "owner", .owner_only = true}),
                      counter({.name = "others", .skip_owner = true}),
                      counter({.name = "initial", .initial = 2, .initial_only = true}),
                      counter({.name = "simulated", .simulated_only = true}),
                      counter({.name = "autonomous", .autonomous_only = true}),
                      counter({.name = "team", .team_only = [](const Object&) { return Team{7}; }}),
                      counter({.name = "chosen",
                               .only_for = [&](const Object&) { return std::vector{owner->player()}; }}),
                      counter({.name = "while", .only_while = [&](const Object&) { return open; }})}});
    world().set_team(other->player(), 7);
    world().set_remote_role(actor, Role::autonomous_proxy);
    settle();
    for (int field = 0; field < 8; ++field) set(field, 1);
    const auto digits = [&](Client* client) {
        std::string all;
        for (int field = 0; field < 8; ++field) all += std::to_string(number(on(client)->get(field)));
        return all;
    };
    EXPECT_EQ(digits(owner), "10201010");
    EXPECT_EQ(digits(other), "01210100");
    open = true;
    settle();
    EXPECT_EQ(digits(other), "01210101");
}

TEST_F(Runtime, TheServerChecksWhatTheOwnerWrites) {
    const auto check = [](Object&, Value& proposed) {
        if (number(proposed) == 13) return false;
        proposed = number(proposed) == 14 ? Value{"no number"} : std::min(proposed, Value{50});
        return true;
    };
    start({.fields = {counter({.name = "aim", .owner_writes = true, .check = check})}});
    for (const auto& [written, kept] : {std::pair{9, 9}, {13, 9}, {14, 9}, {80, 50}}) {
        ASSERT_TRUE(on(owner)->set("aim", written));
        settle();
        for (const Ref<Object>& copy : {actor, on(owner), on(other)})
            EXPECT_EQ(number(copy->get("aim")), kept) << written;
    }
}

TEST_F(Runtime, ListsAndMapsTellOfTheirItems) {
    const auto telling = [&](const char* what) {
        return [this, what](Object& thing, const Value& key, const auto&... item) {
            if (&thing.world() == &other->world())
                log.push_back(fmt::format("{} {} {}", what, number(key), (0 + ... + number(item))));
        };
    };
    const Field list = counter({.name = "list",
                                .container = Container::list,
                                .max_items = 4,
                                .on_added = telling("added"),
                                .on_changed = telling("changed"),
                                .on_removed = telling("removed")});
    Field map = list;
    map.name = "map";
    map.container = Container::map;
    map.keys = {Kind::integer, range(0, 9)};
    start({.fields = {list, map}});
    *actor->list("list") = {10, 20};
    *actor->map("map") = {{5, 50}, {6, 60}};
    settle();
    EXPECT_THAT(take_log(), UnorderedElementsAre("added 0 0", "added 1 0", "added 5 0", "added 6 0"));
    *actor->list("list") = {20};
    *actor->map("map") = {{5, 51}};
    settle();
    EXPECT_THAT(take_log(), UnorderedElementsAre("removed 0 10", "removed 6 60", "changed 5 50"));
    EXPECT_EQ(*on(other)->list("list"), List{20});
    EXPECT_EQ(*on(other)->map("map"), (Map{{5, 51}}));
}

TEST_F(Runtime, AnItemOfAnotherKindIsSentAsZeroWithAWarning) {
    start({.fields = {counter({.name = "list", .container = Container::list, .max_items = 4}),
                      counter({.name = "map",
                               .container = Container::map,
                               .max_items = 4,
                               .keys = Parameter{Kind::integer}})}});
    rig->server().on_warning([&](std::string_view warning) { log.emplace_back(warning); });
    *actor->list("list") = {1, "two", Value{}};
    *actor->map("map") = {{"a", 1}, {"b", 1}};
    settle();
    EXPECT_EQ(*on(other)->list("list"), (List{1, 0, 0}));
    EXPECT_EQ(*on(other)->map("map"), (Map{{0, 1}}));
    EXPECT_THAT(log, UnorderedElementsAre(HasSubstr("list"), HasSubstr("map")));
}

TEST_F(Runtime, AClientThatEmptiedItsListGetsItBackWithTheNextChange) {
    start({.fields = {counter(
               {.name = "list", .notify = noting("list"), .container = Container::list, .max_items = 4})}});
    *actor->list(0) = {1, 2, 3};
    settle();
    on(other)->list(0)->clear();
    actor->list(0)->back() = 4;
    settle();
    EXPECT_EQ(*on(other)->list(0), (List{1, 2, 4}));
    EXPECT_EQ(std::ranges::count(log, "other list"), 2);
}

}  // namespace runtime_fields_test
