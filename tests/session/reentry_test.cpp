// Callbacks may use all of the world, the server and the client. Each test does something drastic in one
// kind of callback after another, in the middle of a tick in which much else happens.

#include "support/staging.hpp"

namespace reentry_test {

using namespace test_game;

struct Reentry : testing::TestWithParam<Setting> {
    struct Game : Stage {
        Game() : Stage(GetParam(), seeded()) {}

        /// Makes every kind of callback run, on the server and at Alice's.
        void play() {
            const auto pawn = spawn(Kind::pawn, {}, {.owner = alice.player()});
            const auto bag = spawn(Kind::bag, {.items = {1, 2}, .counts = {{1, 1}}}, {.parent = pawn});
            const auto doomed = spawn(Kind::plain);
            const auto ragdoll = spawn(Kind::plain, {.target = doomed});
            const auto gift = spawn(Kind::pawn);
            world().attach(gift, doomed);
            settle();

            if (pawn) pawn->health = 1;
            if (bag) bag->items = {2};
            world().destroy(doomed);
            world().set_owner(gift, alice.player());
            world().possess(pawn, alice.player());
            call<&Figure::tell>(pawn, 1);
            call<&Figure::announce>(bag, 1);
            if (const auto own = alice.world().get<Figure>(pawn)) {
                own->aim = 120;
                call<&Figure::request>(own, 1);
            }
            settle();
            world().tear_off(ragdoll);
            settle();
        }

        /// Whether Bob holds what the server replicates, and no other proxy.
        bool bystander_is_right() {
            int due = 0;
            bool right = bob.connected();
            world().each<Figure>([&](const Figure& truth, Handle actor) {
                if (truth.remote_role() == Role::none) return;
                ++due;
                right &= holds(bob, actor) && on(bob, actor).health == truth.health;
            });
            bob.world().each<Figure>([&](const Figure& copy) { due -= copy.has_authority() ? 0 : 1; });
            return right && due == 0;
        }

        Client& alice = join();
        Client& bob = join();
    };

    using Deed = std::function<void(Game&, Handle)>;

    static void in_each(std::initializer_list<const char*> callbacks, bool on_server, const Deed& deed) {
        for (const char* const callback : callbacks) {
            SCOPED_TRACE(callback);
            Game game;
            bool done = false;
            when(on_server ? Side{game.world()} : Side{game.alice}, callback, [&](Handle actor) {
                if (!std::exchange(done, true)) deed(game, actor);
            });
            game.play();
            EXPECT_TRUE(done);
            EXPECT_TRUE(game.bystander_is_right());
            for (const Log::Line& line : game.alice.world().context<Log>().lines)
                EXPECT_TRUE(!line.actor || comes_and_goes_in_turn(game.alice, line.actor)) << line.actor;
        }
    }
    static void in_each_of_the_servers(const Deed& deed) {
        in_each({"spawn", "destroy", "owned", "role", "request", "check"}, true, deed);
    }
    static void in_each_of_the_clients(const Deed& deed) {
        in_each({"spawn", "item added", "key added", "item removed", "list", "health", "target is null",
                 "role", "aim", "tell", "destroy"},
                false, deed);
    }
};

INSTANTIATE_TEST_SUITE_P(, Reentry, testing::Values(settings[0], settings[3], settings[5], settings[7]),
                         testing::PrintToStringParamName());

TEST_P(Reentry, TheServerMayDestroyEveryActor) {
    in_each_of_the_servers([](Game& game, Handle) {
        game.world().each<Figure>([&](const Figure&, Handle actor) { game.world().destroy(actor); });
    });
}

TEST_P(Reentry, TheServerMayChangeTheLevel) {
    in_each_of_the_servers([](Game& game, Handle) {
        Level level{"next"};
        game.place(level, "door", Kind::pawn);
        game.change_level(level);
    });
}

TEST_P(Reentry, TheServerMayKickTheOwner) {
    in_each_of_the_servers([](Game& game, Handle) { game.server().kick(game.alice.player(), "out"); });
}

TEST_P(Reentry, AClientMayLeave) {
    in_each_of_the_clients([](Game& game, Handle) { game.alice.disconnect(); });
}

TEST_P(Reentry, AClientMaySpawnAndDestroyManyActorsOfItsOwn) {
    in_each_of_the_clients([](Game& game, Handle) {
        for (int count = 0; count < 100; ++count) {
            const Kind kind = std::array{Kind::plain, Kind::pawn, Kind::bag}[count % 3];
            const Handle actor = spawn_figure(game.alice.world(), kind, game.tiered());
            if (count % 2 == 0) game.alice.world().destroy(actor);
        }
    });
}

}  // namespace reentry_test
