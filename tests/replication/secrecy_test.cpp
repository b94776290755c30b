// Each test plays one game twice, with different secrets. An eavesdropper must be sent the same bytes.

#include "support/staging.hpp"
#include "support/veils.hpp"

namespace secrecy_test {

using namespace test_game;

struct Secrecy : testing::TestWithParam<Setting> {
    struct Game : Stage {
        explicit Game(int given) : Stage(GetParam(), seeded()), secret(given) {
            network().observe([this](const Transport& client, SimulatedNetwork::Direction way, Bytes bytes) {
                if (&client == &transport_of(eve) && way == SimulatedNetwork::Direction::down)
                    heard.insert(heard.end(), bytes.begin(), bytes.end());
            });
        }

        /// Calls `write` with a new secret value in each tick, while the actor is busy in public.
        void play(Ref<Figure> actor, const std::function<void(int)>& write) {
            for (int tick = 1; tick <= 2 * second; ++tick) {
                write(secret * tick);
                if (tick % 5 == 0) ++actor->health;
                if (tick % 20 == 0) call<&Figure::announce>(actor, 1);
                if (tick % 25 == 0) world().force_update(actor);
                if (tick == second) server().set_bias(actor, pinned);
                advance();
            }
        }

        int secret;
        std::vector<std::byte> heard;
        PlayerId owner = join().player();
        PlayerId friend_of_owner = join().player();
        Client& eve = join();
    };

    static bool leaves_no_trace(const std::function<void(Game&)>& script) {
        std::array games{Game{0}, Game{77}};
        for (Game& game : games) script(game);
        return !games[0].heard.empty() && games[0].heard == games[1].heard;
    }
};

INSTANTIATE_TEST_SUITE_P(, Secrecy, every_setting(), testing::PrintToStringParamName());

TEST_P(Secrecy, APublicFieldDoesLeaveATrace) {
    EXPECT_FALSE(leaves_no_trace([](Game& game) {
        const auto spy = game.spawn(Kind::spy);
        game.play(spy, [&](int value) { spy->pose = value; });
    }));
}

TEST_P(Secrecy, FieldsForOthersLeaveNone) {
    EXPECT_TRUE(leaves_no_trace([](Game& game) {
        game.world().set_team(game.friend_of_owner, 1);
        const auto spy = game.spawn(Kind::spy, {.guided = true, .team = 1, .confidants = {game.owner}});
        game.world().possess(spy, game.owner);
        game.play(
            spy, [&](int value) { spy->ammo = spy->recoil = spy->plan = spy->secret = spy->signal = value; });
        game.world().tear_off(spy);
        game.settle();
    }));
}

TEST_P(Secrecy, FieldsThatSkipTheOwnerLeaveNoneInItsPackets) {
    EXPECT_TRUE(leaves_no_trace([](Game& game) {
        const auto spy = game.spawn(Kind::spy);
        game.world().possess(spy, game.eve.player());
        game.play(spy, [&](int value) { spy->pose = spy->trail = value; });
    }));
}

TEST_P(Secrecy, AFieldWhosePredicateIsFalseLeavesNone) {
    EXPECT_TRUE(leaves_no_trace([](Game& game) {
        const auto missile = game.spawn(Kind::pawn, {.guided = true, .heading = 1});
        game.advance(second);
        missile->guided = false;
        game.play(missile, [&](int value) { missile->heading = value; });
    }));
}

TEST_P(Secrecy, AFormerTeamMateGetsNothingFromThatTickOn) {
    EXPECT_TRUE(leaves_no_trace([](Game& game) {
        game.world().set_team(game.eve.player(), 1);
        const auto spy = game.spawn(Kind::spy, {.team = 1, .plan = 1});
        const auto bag = game.spawn(Kind::bag, {.team = 1, .orders = {1}});
        game.advance(second);
        game.world().set_team(game.eve.player(), 2);
        game.play(spy, [&](int value) { spy->plan = bag->orders[0] = value + 2; });
    }));
}

TEST_P(Secrecy, TheItemsOfListsForOthersLeaveNone) {
    EXPECT_TRUE(leaves_no_trace([](Game& game) {
        game.world().set_team(game.friend_of_owner, 1);
        const auto bag = game.spawn(Kind::bag, {.team = 1}, {.owner = game.owner});
        game.play(bag, [&](int value) {
            bag->loot.push_back(value);
            bag->orders.push_back(value);
        });
    }));
}

TEST_P(Secrecy, AHiddenActorLeavesNoneFromThatTickOnEvenAsAnArgument) {
    for (const Veil veil : veils) {
        EXPECT_TRUE(leaves_no_trace([veil](Game& game) {
            const auto own = game.spawn(Kind::plain, {}, {.owner = game.eve.player()});
            const Veiled veiled{game, veil, game.eve.player()};
            game.advance(second);
            veiled.set_hidden(true);
            game.play(veiled.actor, [&](int value) {
                veiled.actor->health = veiled.actor->stance = value;
                call<&Figure::introduce>(own, veiled.actor);
                call<&Figure::announce>(veiled.actor, value);
                call<&Figure::flash>(veiled.actor, value);
            });
        })) << veil;
    }
}

}  // namespace secrecy_test
