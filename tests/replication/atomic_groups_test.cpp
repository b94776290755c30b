#include "support/staging.hpp"

namespace atomic_groups_test {

using namespace test_game;

/// Two bags with ten coins between them, and an account of those in the second.
struct AtomicGroups : StageTest {
    Ref<Figure> left = spawn(Kind::bag, {.items = first_numbers(10)}, alices());
    Ref<Figure> right = spawn(Kind::bag);
    Ref<Figure> account = spawn(Kind::plain, {.health = 0});

    AtomicGroups() {
        for (const auto& actor : {left, right, account}) world().set_atomic_group(actor, 1);
    }

    void move_a_coin() const {
        if (left->items.empty()) std::swap(left->items, right->items);
        right->items.push_back(left->items.back());
        left->items.pop_back();
        account->health = static_cast<int>(right->items.size());
    }

    bool adds_up(Client& client) const {
        const int held = holds(client, left) + holds(client, right) + holds(client, account);
        if (held != 3) return held == 0;
        const auto moved = static_cast<int>(on(client, right).items.size());
        return on(client, left).items.size() + moved == 10 && on(client, account).health == moved;
    }

    /// Moves a coin in each tick, and looks at the client in each frame and in each callback.
    void watch(Client& client, const std::function<void(int tick)>& meanwhile = {}) {
        when(client, "", [&](Handle) { EXPECT_TRUE(adds_up(client)); });
        for (int tick = 0; tick < 3 * second + 3; ++tick) {
            move_a_coin();
            if (meanwhile) meanwhile(tick);
            advance();
            ASSERT_TRUE(adds_up(client)) << tick;
        }
        settle();
        EXPECT_EQ(on(client, right).items, right->items);
    }
};

INSTANTIATE_TEST_SUITE_P(, AtomicGroups, every_setting(), testing::PrintToStringParamName());

TEST_P(AtomicGroups, AnItemIsAlwaysInExactlyOneBag) {
    watch(bob);
}

TEST_P(AtomicGroups, AlsoWhenTheMembersAreInDifferentTiers) {
    watch(alice, [&](int tick) { server().set_bias(account, tick / 20 % 2 == 0 ? pinned : 1); });
}

TEST_P(AtomicGroups, AlsoForALateJoiner) {
    settle();
    watch(join());
}

TEST_P(AtomicGroups, AlsoWhenACallOrAForcedUpdateBringsOneMember) {
    watch(bob, [&](int tick) {
        if (tick % 7 == 0) call<&Figure::announce>(account, tick);
        if (tick % 11 == 0) world().force_update(right);
    });
}

TEST_P(AtomicGroups, AlsoWhenTheMembersHaveDifferentRates) {
    world().set_update_rate(right, 3);
    watch(bob);
}

TEST_P(AtomicGroups, AlsoWhenTheGroupIsMadeInTheTickOfItsFirstChange) {
    for (const auto& actor : {left, right, account}) world().set_atomic_group(actor, 0);
    settle();
    for (const auto& actor : {left, right, account}) world().set_atomic_group(actor, 2);
    watch(bob);
}

TEST_P(AtomicGroups, AHiddenOrDestroyedMemberHoldsUpNoOther) {
    settle();
    world().set_room(left, 1);
    move_a_coin();
    settle();
    EXPECT_FALSE(holds(bob, left));
    EXPECT_EQ(on(bob, account).health, 1);
    move_a_coin();
    world().destroy(right);
    settle();
    EXPECT_EQ(on(bob, account).health, 2);
    EXPECT_THAT(on(alice, left).items, SizeIs(8));
}

TEST_P(AtomicGroups, AnActorThatLeavesOneGoesOnAsTheSameObject) {
    settle();
    move_a_coin();
    advance();
    world().set_atomic_group(account, 0);
    move_a_coin();
    settle();
    EXPECT_EQ(on(bob, account).health, 2);
    EXPECT_THAT(said(bob, account, {"spawn", "destroy"}), SizeIs(1));
}

TEST_P(AtomicGroups, ALastCallBeforeAChangeOfLevelBringsNoMemberFromTheNextLevel) {
    const auto keeper = spawn(Kind::plain, {}, {.persistent = true});
    world().set_atomic_group(keeper, 2);
    calm();
    call<&Figure::announce>(keeper, 1);
    change_level(Level{"next"});
    const auto newcomer = spawn(Kind::plain);
    world().set_atomic_group(newcomer, 2);
    settle();
    EXPECT_THAT(said(bob, keeper, {"announce"}), SizeIs(1));
    EXPECT_THAT(said(bob, newcomer, {"spawn", "destroy"}), SizeIs(1));
}

}  // namespace atomic_groups_test
