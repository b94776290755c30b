#include <limits>

#include "support/staging.hpp"

namespace misuse_test {

using namespace test_game;

struct MisuseDeathTest : testing::Test, Stage {
    Ref<Figure> first = spawn(Kind::pawn);
    Ref<Figure> middle = spawn(Kind::pawn, {}, {.owner_actor = first});
    Ref<Figure> last = spawn(Kind::pawn, {}, {.parent = middle});
};

TEST_F(MisuseDeathTest, ACycleOfOwners) {
    const auto message = AllOf(HasSubstr("Pawn"), HasSubstr("cycle"));
    EXPECT_DEATH(world().set_owner_actor(first, first), message);
    EXPECT_DEATH(world().set_owner_actor(first, last), message);
}

struct TwoMinds {
    void obey(const bool& /*input*/, Step /*step*/) {}
    void defy(const bool& /*input*/, Step /*step*/) {}

    static constexpr auto replication() {
        return describe<TwoMinds>("TwoMinds", each_tick<&TwoMinds::obey>, each_tick<&TwoMinds::defy>);
    }
};

TEST_F(MisuseDeathTest, TwoStepsThatTakeAnInput) {
    EXPECT_DEATH(Schema::of<TwoMinds>(), "two steps that take an input");
}

TEST_F(MisuseDeathTest, ACycleOfAttachments) {
    const auto message = AllOf(HasSubstr("Pawn"), HasSubstr("cycle"));
    world().attach(middle, first);
    world().attach(last, middle);
    EXPECT_DEATH(world().attach(first, first), message);
    EXPECT_DEATH(world().attach(first, last), message);
}

TEST_F(MisuseDeathTest, AttachingATypeWithoutLinks) {
    EXPECT_DEATH(world().attach(spawn(Kind::plain), first),
                 AllOf(HasSubstr("Plain"), HasSubstr("replicate_links")));
}

TEST_F(MisuseDeathTest, AskingAProxyForLinksThatItsTypeDoesNotSend) {
    const auto plain = spawn(Kind::plain, {}, {.owner_actor = first, .instigator = first});
    World& remote = join().world();
    settle();
    EXPECT_DEATH(remote.owner_actor(plain), "Plain.*replicate_links");
    EXPECT_DEATH(remote.instigator(plain), "Plain.*replicate_links");
}

TEST_F(MisuseDeathTest, TwoOwnersForOneSpawn) {
    EXPECT_DEATH(spawn(Kind::plain, {}, {.owner_actor = first, .parent = middle}), "owner");
    const PlayerId player = join().player();
    EXPECT_DEATH(spawn(Kind::plain, {}, {.owner = player, .parent = middle}), "owner");
}

TEST_F(MisuseDeathTest, ARemoteRoleOfAuthorityOrOneAfterATearOff) {
    EXPECT_DEATH(world().set_remote_role(first, Role::authority), "tear_off");
    world().tear_off(first);
    advance();
    EXPECT_DEATH(world().set_remote_role(first, Role::simulated_proxy), "Pawn");
}

TEST_F(MisuseDeathTest, NumbersOutOfRange) {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    EXPECT_DEATH(world().set_cull_distance(first, -1), "cull distance");
    EXPECT_DEATH(world().set_cull_distance(first, not_a_number), "cull distance");
    EXPECT_DEATH(world().set_update_rate(first, -1), "update rate");
    EXPECT_DEATH(world().set_priority(first, 0), "priority");
    EXPECT_DEATH(world().set_life_span(first, -1s), "life span");
    EXPECT_DEATH(spawn(Kind::plain, {}, {.life_span = -1s}), "life span");
}

TEST_F(MisuseDeathTest, AClientThatDecidesForAProxy) {
    World& remote = join().world();
    settle();
    EXPECT_DEATH(remote.destroy(first), "Pawn");
    EXPECT_DEATH(remote.set_life_span(first, 1s), "Pawn");
    EXPECT_DEATH(remote.attach(first, last), "Pawn");
    EXPECT_DEATH(remote.tear_off(first), "server");
    EXPECT_DEATH(remote.set_room(first, 1), "server");
}

TEST_F(MisuseDeathTest, ALevelWithABadNameOrTwoActorsOfOneName) {
    EXPECT_DEATH(Level{""}, "name");
    EXPECT_DEATH(Level{std::string(256, 'x')}, "name");
    Level level{"yard"};
    place(level, "gate", Kind::plain);
    place(level, "gate", Kind::pawn);
    EXPECT_DEATH(server().change_level(level), "gate");
}

TEST_F(MisuseDeathTest, ALevelWithATypeThatIsNotInTheSchema) {
    Level level{"yard"};
    level.place("crate", Crate{});
    EXPECT_DEATH(server().change_level(level), "schema");
}

struct Vandal : Actor {
    bool is_shown_to(PlayerId) const {
        world().destroy(handle());
        return true;
    }

    static constexpr auto replication() {
        return describe<Vandal>("Vandal", relevant_if<&Vandal::is_shown_to>);
    }
};

TEST(FilterDeathTest, OneThatChangesTheWorld) {
    Stage stage{{}, {}, Schema::of<Vandal>()};
    stage.join();
    stage.world().spawn<Vandal>();
    EXPECT_DEATH(stage.advance(2), "must not change the world");
}

struct Base {
    Vec place;
    int value = 0;

    static constexpr auto replication() {
        return describe<Base>("Base", field<&Base::value>("value"), ActorOptions{.cull_distance = 10},
                              field<&Base::place>("place", quantize(-1, 1, 0.1), location));
    }
};

struct Shadowing : Base {
    int other = 0;

    static constexpr auto replication() {
        return describe<Shadowing>("Shadowing", inherit<Base>, field<&Shadowing::other>("value"));
    }
};

struct Torn : Base {
    Vec elsewhere;

    static constexpr auto replication() {
        return describe<Torn>("Torn", inherit<Base>,
                              field<&Torn::elsewhere>("elsewhere", quantize(-1, 1, 0.1), location));
    }
};

struct Nowhere {
    static constexpr auto replication() {
        return describe<Nowhere>("Nowhere", ActorOptions{.cull_distance = 10});
    }
};

struct Hoard {
    std::vector<std::array<std::uint32_t, 4>> gold;

    static constexpr auto replication() {
        return describe<Hoard>("Hoard", field<&Hoard::gold>("gold", max_items(1U << 20)));
    }
};

TEST(DescriptionDeathTest, OneThatCannotWorkIsNamedWhenTheSchemaIsMade) {
    EXPECT_DEATH(Schema::of<Shadowing>(), "Shadowing.*value");
    EXPECT_DEATH(Schema::of<Torn>(), "Torn.*location");
    EXPECT_DEATH(Schema::of<Nowhere>(), "Nowhere.*location");
    EXPECT_DEATH(Schema::of<Hoard>(), "Hoard.*4 MB");
}

}  // namespace misuse_test
