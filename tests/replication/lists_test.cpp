#include <algorithm>
#include <random>

#include "support/staging.hpp"

namespace lists_test {

using namespace test_game;

struct Lists : StageTest {
    Ref<Figure> bag = spawn(Kind::bag, {.items = {10, 20, 30}});

    Lists() { settle(); }

    /// What Bob is told of one change to the list.
    Lines told_of(const std::vector<int>& items) {
        forget(bob);
        bag->items = items;
        settle();
        EXPECT_EQ(on(bob, bag).items, items);
        return said(bob, bag, {"item"});
    }
};

INSTANTIATE_TEST_SUITE_P(, Lists, every_setting(), testing::PrintToStringParamName());

TEST_P(Lists, TheItemsThatAnActorAppearsWithAreAddedAfterItsSpawn) {
    std::vector<int> at_spawn;
    Client& late = knock();
    when(late, "spawn", [&](Handle) { at_spawn = on(late, bag).items; });
    server().on_join([&](PlayerId player) { server().set_camera(player, Point{}); });
    settle();
    EXPECT_THAT(at_spawn, ElementsAre(10, 20, 30));
    EXPECT_THAT(said(late),
                ElementsAre("spawn 100", "item added 0 10", "item added 1 20", "item added 2 30"));
}

TEST_P(Lists, EachEditIsToldAsThatEditAlone) {
    EXPECT_THAT(told_of({10, 20, 30, 40}), ElementsAre("item added 3 40"));
    EXPECT_THAT(told_of({5, 10, 20, 30, 40}), ElementsAre("item added 0 5"));
    EXPECT_THAT(told_of({5, 10, 21, 30, 40}), ElementsAre("item changed 2 20 21"));
    EXPECT_THAT(told_of({5, 21, 30, 40}), ElementsAre("item removed 1 10"));
    EXPECT_THAT(told_of({5, 21, 30, 40}), IsEmpty());
    EXPECT_THAT(told_of({}), UnorderedElementsAre("item removed 0 5", "item removed 1 21",
                                                  "item removed 2 30", "item removed 3 40"));
}

TEST_P(Lists, RemovalsAreToldFirstByTheirFormerIndexAndNotifyRunsOnce) {
    EXPECT_THAT(told_of({5, 10, 20}), ElementsAre("item removed 2 30", "item added 0 5"));
    EXPECT_THAT(said(bob, bag, {"list"}), SizeIs(1));
}

TEST_P(Lists, AnEditAndTheOtherFieldsOfItsTickArriveTogether) {
    const auto is_whole = [&] {
        const Figure& copy = on(bob, bag);
        return copy.health == 100 || (copy.items.back() == copy.health && copy.counts.at(0) == copy.health);
    };
    when(bob, "", [&](Handle) { EXPECT_TRUE(is_whole()); });
    for (int tick = 1000; tick < 1000 + 3 * second; ++tick) {
        bag->health = bag->counts[0] = bag->items.emplace_back(tick);
        advance();
        ASSERT_TRUE(is_whole());
    }
    settle();
    EXPECT_EQ(on(bob, bag).items, bag->items);
    EXPECT_THAT(said(bob, bag, {"item"}), SizeIs(bag->items.size()));
}

TEST_P(Lists, AnAppendInTheTickOfASpawnIsToldOnce) {
    const auto fresh = spawn(Kind::bag, {.items = {1}});
    fresh->items.push_back(2);
    call<&Figure::announce>(fresh, 0);
    fresh->items.push_back(3);
    advance();
    fresh->items.push_back(4);
    settle();
    EXPECT_THAT(said(bob, fresh, {"item"}),
                ElementsAre("item added 0 1", "item added 1 2", "item added 2 3", "item added 3 4"));
}

TEST_P(Lists, AnAppendInTheTickOfAJoinIsToldOnce) {
    server().on_join([&](PlayerId) { bag->items.push_back(40); });
    Client& late = join();
    settle();
    for (Client* const client : {&bob, &late}) {
        EXPECT_THAT(on(*client, bag).items, ElementsAre(10, 20, 30, 40));
        EXPECT_THAT(said(*client, bag, {"item"}), SizeIs(4));
    }
}

TEST_P(Lists, AnAppendInTheTickOfAChangeOfOwnerIsToldOnce) {
    for (Client* const owner : {&alice, &bob}) {
        world().set_owner(bag, owner->player());
        bag->loot.push_back(bag->items.emplace_back(bag->items.back() + 10));
        settle();
    }
    for (Client* const client : {&alice, &bob}) {
        EXPECT_THAT(on(*client, bag).items, ElementsAre(10, 20, 30, 40, 50));
        EXPECT_THAT(said(*client, bag, {"item"}), SizeIs(5));
    }
    EXPECT_THAT(on(alice, bag).loot, ElementsAre(40));
    EXPECT_THAT(on(bob, bag).loot, ElementsAre(40, 50));
}

TEST_P(Lists, AnAppendInTheTickOfAGainOfRelevancyIsToldOnce) {
    world().set_room(bag, 1);
    settle();
    forget(bob);
    world().enter_room(bob.player(), 1);
    bag->items.push_back(40);
    settle();
    EXPECT_THAT(on(bob, bag).items, ElementsAre(10, 20, 30, 40));
    EXPECT_THAT(said(bob, bag, {"item"}), SizeIs(4));
}

TEST_P(Lists, OneWhoseConditionTurnsTrueAgainCatchesUp) {
    bag->team = 1;
    bag->orders = {1, 2, 3};
    world().set_team(bob.player(), 1);
    settle();
    world().set_team(bob.player(), 2);
    bag->orders = {2, 3, 4};
    settle();
    EXPECT_THAT(on(bob, bag).orders, ElementsAre(1, 2, 3));
    world().set_team(bob.player(), 1);
    settle();
    EXPECT_THAT(on(bob, bag).orders, ElementsAre(2, 3, 4));
    EXPECT_THAT(on(alice, bag).orders, IsEmpty());
}

TEST_P(Lists, OneForTheForegroundCatchesUpEachTimeThatItsActorComesNear) {
    const auto pouch = spawn(Kind::pouch, {.items = {1}});
    settle();
    EXPECT_THAT(on(bob, pouch).items, SizeIs(usual_tier() == Tier::foreground ? 1 : 0));
    for (const int item : {2, 3}) {
        pouch->health = pouch->items.emplace_back(item);
        settle();
        EXPECT_EQ(on(bob, pouch).health, item);
        server().set_bias(pouch, pinned);
        settle();
        EXPECT_EQ(on(bob, pouch).items, pouch->items);
        server().set_bias(pouch, 1);
        settle();
    }
    EXPECT_THAT(said(bob, pouch, {"item"}),
                ElementsAre("item added 0 1", "item added 1 2", "item added 2 3"));
}

TEST_P(Lists, AReliableCallRunsAfterTheEditsBeforeItAndBeforeTheDestruction) {
    for (const Kind kind : {Kind::bag, Kind::pouch}) {
        const auto actor = spawn(kind);
        settle();
        actor->items.push_back(1);
        call<&Figure::announce>(actor, 2);
        world().destroy(actor);
        settle();
        EXPECT_THAT(said(bob, actor, {"item", "announce", "destroy"}),
                    ElementsAre("item added 0 1", "announce 2", "destroy"))
            << kind;
    }
}

TEST_P(Lists, ItemsBeyondTheBoundAreLeftOutWithOneWarning) {
    Lines warnings;
    server().on_warning([&](std::string_view text) { warnings.emplace_back(text); });
    bag->items = first_numbers(Figure::most_items + 5);
    settle();
    EXPECT_EQ(on(bob, bag).items, first_numbers(Figure::most_items));
    bag->items.erase(bag->items.begin());
    settle();
    EXPECT_EQ(on(bob, bag).items.back(), static_cast<int>(Figure::most_items));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("items")));
}

TEST_P(Lists, OnlyWhatChangedIsSentAndThenNothing) {
    Client& carol = join();
    calm();
    const std::uint64_t idle = bytes_down_during(2 * second, carol);
    bag->items.resize(Figure::most_items);
    std::generate(bag->items.begin(), bag->items.end(), std::minstd_rand{});
    settle();
    bag->items.erase(bag->items.begin() + 3);
    bag->items[500] = 1;
    bag->items.insert(bag->items.begin() + 900, 2);
    EXPECT_LT(bytes_down_during(2 * second, carol), idle + 100);
    EXPECT_EQ(on(carol, bag).items, bag->items);
    EXPECT_LE(bytes_down_during(2 * second, carol), idle + 10);
}

TEST_P(Lists, AClientThatEditsItsCopyIsRepairedByTheNextChange) {
    on(bob, bag).items.clear();
    on(alice, bag).items.assign(7, 7);
    bag->items[2] = 31;
    settle();
    EXPECT_THAT(on(bob, bag).items, ElementsAre(10, 20, 31));
    EXPECT_THAT(on(alice, bag).items, ElementsAre(10, 20, 31));
}

TEST_P(Lists, RandomEditsAmongChangesOfTierOwnerAndRelevancyEndEqual) {
    std::minstd_rand random{static_cast<unsigned>(seeded().seed)};
    const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
    const std::array actors{bag, spawn(Kind::pouch)};
    for (int tick = 0; tick < 600; ++tick) {
        const Ref<Figure> actor = actors[below(2)];
        std::vector<int>& items = actor->items;
        items.insert(items.begin() + below(items.size() + 1), below(8));
        switch (below(12)) {
            case 0: std::reverse(items.begin(), items.end()); break;
            case 1: items.resize(items.size() / 2); break;
            case 2: world().set_owner(actor, (below(2) == 0 ? alice : bob).player()); break;
            case 3: world().set_room(actor, below(2)); break;
            case 4: server().set_bias(actor, below(2) == 0 ? pinned : 1); break;
            case 5: call<&Figure::announce>(actor, 0); break;
            default: items[below(items.size())] = below(8);
        }
        advance(below(2));
    }
    for (const auto& actor : actors) {
        world().set_room(actor, 0);
        server().set_bias(actor, pinned);
    }
    settle();
    for (const auto& actor : actors) {
        EXPECT_EQ(on(alice, actor).items, actor->items);
        EXPECT_EQ(on(bob, actor).items, actor->items);
    }
}

TEST_P(Lists, AnActorAppearsWithItsItemsThoughTheNextInItsRowArrivesInTheSameUpdate) {
    calm();
    const auto first = spawn(Kind::bag, {.items = {1}}, alices());
    const Handle brief = first;
    std::vector<int> items;
    when(alice, "spawn", [&](Handle actor) {
        if (actor == brief) items = on(alice, actor).items;
    });
    update_server();
    world().destroy(first);
    for (Handle next; next.index != brief.index;) {
        next = spawn(Kind::bag, {.items = {2, 3}}, alices());
        update_server();
    }
    settle();
    EXPECT_THAT(items, ElementsAre(1));
}

}  // namespace lists_test
