#include <unordered_map>

#include "support/staging.hpp"

namespace maps_test {

using namespace test_game;

struct Maps : StageTest {
    Ref<Figure> bag = spawn(Kind::bag, {.counts = {{1, 10}, {2, 20}}});

    Maps() { settle(); }
};

INSTANTIATE_TEST_SUITE_P(, Maps, every_setting(), testing::PrintToStringParamName());

TEST_P(Maps, TellOfEachKeyThatIsAddedChangedOrRemovedRemovalsFirst) {
    EXPECT_THAT(said(bob, bag, {"key"}), UnorderedElementsAre("key added 1 10", "key added 2 20"));
    forget(bob);
    bag->counts = {{-5, 50}, {1, 11}};
    settle();
    EXPECT_EQ(on(bob, bag).counts, bag->counts);
    ASSERT_THAT(said(bob),
                UnorderedElementsAre("key removed 2 20", "key added -5 50", "key changed 1 10 11"));
    EXPECT_EQ(said(bob).front(), "key removed 2 20");
}

TEST_P(Maps, AKeyThatGoesAndComesBackInOneTickIsNoChange) {
    forget(bob);
    bag->counts.erase(1);
    bag->counts[1] = 10;
    settle();
    EXPECT_THAT(said(bob), IsEmpty());
}

TEST_P(Maps, TheCallbacksOfManyEditsAddUpToTheMap) {
    for (int tick = 0; tick < 4 * second; ++tick) {
        bag->counts[tick * 7 % 23] = tick;
        bag->counts.erase(tick * 5 % 23);
        advance();
    }
    settle();
    EXPECT_EQ(on(bob, bag).counts, bag->counts);
    EXPECT_EQ(said(bob, bag, {"key added"}).size() - said(bob, bag, {"key removed"}).size(),
              bag->counts.size());
}

TEST_P(Maps, OnlyWhatChangedIsSent) {
    Client& carol = join();
    calm();
    const std::uint64_t idle = bytes_down_during(2 * second, carol);
    for (int key = 0; key < 900; ++key) bag->counts[key * 1000] = key * key;
    settle();
    bag->counts.erase(0);
    bag->counts[400'500] = bag->counts[800'000] = 1;
    EXPECT_LT(bytes_down_during(2 * second, carol), idle + 100);
    EXPECT_EQ(on(carol, bag).counts, bag->counts);
}

struct Item {
    std::string name;
    float weight = 0;

    friend bool operator==(const Item&, const Item&) = default;

    static constexpr auto replication() {
        return describe<Item>("Item", field<&Item::name>("name", max_length(12)),
                              field<&Item::weight>("weight", quantize(0, 100, 0.5)));
    }
};

struct Guild : Actor {
    static constexpr std::string_view located_name = "LocatedGuild";

    std::unordered_map<std::string, Item> vault;
    std::vector<Item> wares;
    std::vector<float> prices;
    std::vector<bool> flags;
    std::vector<std::uint8_t> ranks;
    std::vector<Ref<Guild>> allies;
    bool open = false;
    std::vector<int> offers;

    void on_vault(const std::string& key, const Item& before) const {
        say(*this, key + " was " + before.name);
    }
    void on_allies() const { say(*this, "allies here", {allies.at(0) ? 1 : 0}); }

    static constexpr auto replication() {
        return describe<Guild>(
            "Guild",
            field<&Guild::vault>("vault", max_items(100), keys(max_length(8)), background,
                                 on_changed<&Guild::on_vault>),
            field<&Guild::wares>("wares", max_items(8), background),
            field<&Guild::prices>("prices", max_items(8), quantize(0, 10, 1), background),
            field<&Guild::flags>("flags", max_items(8), background),
            field<&Guild::ranks>("ranks", max_items(8), background),
            field<&Guild::allies>("allies", max_items(8), background, notify<&Guild::on_allies>),
            field<&Guild::offers>("offers", max_items(8), background, only_while<&Guild::open>));
    }
};

struct ItemsOfAnyType : StageTest {
    ItemsOfAnyType() : StageTest(schema_with_located<Guild>()) {}

    Ref<Guild> guild = spawn_own<Guild>();
    Guild& copy() { return on<Guild>(bob, guild); }
};

INSTANTIATE_TEST_SUITE_P(, ItemsOfAnyType, every_setting(), testing::PrintToStringParamName());

TEST_P(ItemsOfAnyType, ArriveInTheirFormats) {
    guild->wares = {{"rope", 1.6F}, {"", 0}};
    guild->prices = {1.2F, 8.7F};
    guild->flags = {true, false, true};
    guild->ranks = {0, 255};
    settle();
    EXPECT_EQ(copy().wares, (std::vector<Item>{{"rope", 1.5F}, {"", 0}}));
    EXPECT_THAT(copy().prices, ElementsAre(1, 9));
    EXPECT_EQ(copy().flags, guild->flags);
    EXPECT_EQ(copy().ranks, guild->ranks);
}

TEST_P(ItemsOfAnyType, AnUnorderedMapThatIsRehashedHasNotChanged) {
    for (int key = 0; key < 50; ++key) guild->vault[std::to_string(key)] = {"coin", 1};
    settle();
    guild->vault.rehash(1000);
    guild->vault["7"].name = "gem";
    settle();
    EXPECT_EQ(copy().vault, guild->vault);
    EXPECT_THAT(said(bob), ElementsAre("7 was coin"));
}

TEST_P(ItemsOfAnyType, TwoKeysThatAreCutToTheSameArriveAsOne) {
    server().on_warning([](std::string_view) {});
    guild->vault = {{"long key 1", {"a", 1}}, {"long key 2", {"a", 1}}};
    settle();
    EXPECT_THAT(copy().vault, ElementsAre(testing::Key("long key")));
    guild->vault.erase("long key 1");
    settle();
    EXPECT_THAT(copy().vault, ElementsAre(testing::Key("long key")));
}

TEST_P(ItemsOfAnyType, ARefInAListResolvesAndNotifiesWhenItsActorComes) {
    const auto ally = spawn_own<Guild>({}, {.room = 1});
    guild->allies = {ally};
    settle();
    EXPECT_FALSE(copy().allies.at(0));
    world().enter_room(bob.player(), 1);
    settle();
    EXPECT_TRUE(copy().allies.at(0));
    EXPECT_THAT(said(bob), ElementsAre("allies here 1"));
}

TEST_P(ItemsOfAnyType, AListMayBeSentOnlyWhileAPredicateHolds) {
    guild->offers = {1};
    settle();
    EXPECT_THAT(copy().offers, IsEmpty());
    guild->open = true;
    settle();
    guild->open = false;
    guild->offers = {2};
    settle();
    EXPECT_THAT(copy().offers, ElementsAre(1));
    guild->open = true;
    settle();
    EXPECT_THAT(copy().offers, ElementsAre(2));
}

}  // namespace maps_test
