// The input plays one of two games with an admitted client, and rewrites the datagrams between it and the
// server. A bystander on a sound link must not notice.

#include <fuzzer/FuzzedDataProvider.h>

#include "support/meddler.hpp"
#include "support/stage.hpp"

namespace session_fuzz {

using namespace test_game;
using throng::detail::check;

/// Leaves most datagrams alone, and the start of the others, so that the damage gets past the link.
void rewrite(FuzzedDataProvider& input, Buffer& bytes) {
    const int how = input.ConsumeIntegralInRange(0, 7);
    if (how < 5) return;
    if (how == 7) bytes.resize(input.ConsumeIntegralInRange<std::size_t>(0, max_datagram_size));
    const auto offset = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size());
    const auto size = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size() - offset);
    const auto noise = input.ConsumeBytes<std::uint8_t>(how == 5 ? std::min<std::size_t>(size, 1) : size);
    for (std::size_t i = 0; i < noise.size(); ++i) bytes[offset + i] ^= std::byte{noise[i]};
}

/// Crowds, events, input and large calls.
class Game {
public:
    explicit Game(FuzzedDataProvider& input) : input_(input) {
        scene_.server().on_warning([](std::string_view) {});
        scene_.spawn_row(6, 3);
        scene_.spawn<Crate>();
        guest_.client.on_input([] { return Move{.forward = 0.25F}; });
        // Now and then the introduction is rewritten too.
        if (input_.ConsumeIntegralInRange(0, 7) != 7) admit_guest();
        guest_.meddler.on_send =
            guest_.meddler.on_receive = [this](Buffer& bytes) { rewrite(input_, bytes); };
    }

    void step() {
        const Handle actor = any_piece();
        World& remote = guest_.client.world();
        switch (input_.ConsumeIntegralInRange(0, 19)) {
            case 0: scene_.spawn<Crate>({.label = "crate"}); break;
            case 1: scene_.spawn<Soldier>({.target = world().get<Soldier>(actor)}); break;
            case 2: world().destroy(actor); break;
            case 3: world().possess(actor, guest_.client.player()); break;
            case 4: change(actor); break;
            case 5: call_on<&Piece::announce>(world(), actor, 1); break;
            case 6: call_on<&Piece::flash>(world(), actor, 1); break;
            case 7: call_on<&Piece::introduce>(world(), remote.possessed(), actor); break;
            case 8: call_on<&Piece::upload>(remote, remote.possessed(), Blob(20)); break;
            case 9: call_on<&Piece::nudge>(remote, remote.possessed(), 1); break;
            case 10: call_on<&Piece::fire>(remote, remote.possessed(), 1); break;
            case 11: scene_.spawn<Barrel>(); break;
            case 12: scene_.spawn<Banner>({.label = std::string(Banner::max_label, 'x')}); break;
            default: guest_.advance();
        }
    }

    void check_that_the_bystander_is_unharmed() {
        guest_.meddler.on_send = guest_.meddler.on_receive = {};
        guest_.advance(3);
        // The guest is no longer updated, so its inputs run out and the world comes to rest.
        const auto settled = [this] { return scene_.difference(bystander_).empty(); };
        check(scene_.advance_until(settled, 4 * second), "the bystander's world is wrong");
        for (const Entry& entry : journal(world()).entries)
            check(entry.what != "announce" && entry.what != "tell",
                  "the server ran a call meant for clients");
    }

private:
    World& world() { return scene_.world(); }

    void admit_guest() {
        guest_.advance(3);
        check(guest_.client.connected(), "the guest was not admitted");
        world().possess(scene_.spawn<Soldier>(), guest_.client.player());
        guest_.advance(2);
    }

    Handle any_piece() {
        const std::vector<Handle> pieces = pieces_of(world());
        return pieces.empty() ? Handle{}
                              : pieces[input_.ConsumeIntegralInRange<std::size_t>(0, pieces.size() - 1)];
    }

    void change(Handle actor) {
        Piece* const piece = find(world(), actor);
        if (!piece) return;
        piece->position.x = input_.ConsumeIntegral<std::int8_t>();
        piece->shots.fire(1);
    }

    FuzzedDataProvider& input_;
    Scene scene_{{.server = {.tiers = {.foreground_size = 2, .midground_size = 2, .background_rate = 10}}}};
    Client& bystander_ = scene_.join_at({}, {});
    Guest guest_{scene_};
};

/// Lists, conditions, the owner's writes, answers, roles, relevancy and levels.
class Play {
public:
    explicit Play(FuzzedDataProvider& input) : input_(input) {
        stage_.server().on_warning([](std::string_view) {});
        place_figure(level_, "door", Kind::plain, true);
        place_figure(level_, "chest", Kind::bag, false, {.items = {1, 2}});
        stage_.change_level(level_);
        stage_.server().on_ready([this](PlayerId player) {
            world().set_team(player, player.index + 1);
            world().possess(spawn_figure(world(), Kind::pawn, true), player);
        });
        remote().set_context(log_);
        guest_.on_input([] { return Move{}; });
        guest_.on_level([this](std::string_view) { guest_.level_loaded(level_); });
        advance(6);
        check(guest_.connected(), "the guest was not admitted");
        meddler_.on_send = meddler_.on_receive = [this](Buffer& bytes) { rewrite(input_, bytes); };
    }

    void step() {
        const Ref<Figure> actor = any_figure(world());
        switch (up_to(15)) {
            case 0:
            case 1: spawn(actor); break;
            case 2:
            case 3: change(actor); break;
            case 4:
            case 5: rule(actor); break;
            case 6: act_as_guest(); break;
            case 7: call<&Figure::introduce>(To::player(guest_.player()), actor, any_figure(world())); break;
            case 8:
                if (up_to(3) == 0) stage_.change_level(level_);
                break;
            default: advance(1);
        }
    }

    void check_that_the_bystander_is_unharmed() {
        meddler_.on_send = meddler_.on_receive = {};
        guest_.disconnect();
        advance(3);
        check(unanswered_ == 0, "a question was not answered exactly once");
        check(stage_.advance_until([this] { return bystander_is_right(); }, 4 * second),
              "the bystander's world is wrong");
        check(said(world(), {}, {"met", "tell", "announce"}).empty(),
              "the server ran a call meant for clients");
        world().each<Figure>(
            [](const Figure& truth) { check(truth.aim <= 90, "a write got past its check"); });
    }

private:
    World& world() { return stage_.world(); }
    World& remote() { return guest_.world(); }
    int up_to(int most) { return input_.ConsumeIntegralInRange(0, most); }

    void advance(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            stage_.advance();
            guest_.update(stage_.now());
        }
    }

    Ref<Figure> any_figure(World& side) {
        std::vector<Handle> all{Handle{}};
        side.each<Figure>([&](const Figure&, Handle actor) { all.push_back(actor); });
        return side.get<Figure>(all[up_to(static_cast<int>(all.size()) - 1)]);
    }

    void spawn(Ref<Figure> other) {
        const auto kind = static_cast<Kind>(up_to(static_cast<int>(Kind::lurker)));
        const bool tiered = input_.ConsumeBool();
        const int how = up_to(7);
        const auto actor =
            spawn_figure(world(), kind, tiered, {.target = other, .items = {how}},
                         {.parent = how == 0 ? other.handle() : Handle{}, .temporary = how == 1});
        if (how == 2 && other && (kind == Kind::pawn || kind == Kind::spy)) world().attach(actor, other);
    }

    void change(Ref<Figure> actor) {
        if (!actor) return;
        const int value = up_to(255);
        actor->health = actor->heading = actor->plan = actor->pose = actor->ammo = actor->colour = value;
        actor->position.x = static_cast<float>(value);
        actor->guided = value % 2 == 0;
        actor->team = value % 3;
        actor->hidden_from.assign(value % 2, guest_.player());
        actor->items.insert(actor->items.begin() + up_to(static_cast<int>(actor->items.size())), value);
        if (value % 4 == 0) actor->items.erase(actor->items.begin());
        actor->counts[value % 5] = value;
        actor->counts.erase(value % 7);
        actor->loot = actor->orders = actor->items;
    }

    void rule(Ref<Figure> actor) {
        if (!actor || actor->remote_role() == Role::none) return;
        switch (up_to(9)) {
            case 0: world().destroy(actor); break;
            case 1: world().set_owner(actor, guest_.player()); break;
            case 2: world().set_room(actor, up_to(1)); break;
            case 3: world().enter_room(guest_.player(), 1); break;
            case 4: world().leave_room(guest_.player(), 1); break;
            case 5: world().set_cull_distance(actor, 100); break;
            case 6: world().set_remote_role(actor, static_cast<Role>(1 + up_to(2))); break;
            case 7: world().set_atomic_group(actor, up_to(1)); break;
            case 8: world().force_update(actor); break;
            default: world().tear_off(actor);
        }
    }

    void act_as_guest() {
        const auto own =
            input_.ConsumeBool() ? remote().get<Figure>(remote().possessed()) : any_figure(remote());
        if (!own) return;
        own->aim = own->emote = own->memo = up_to(255) - 20;
        ++unanswered_;
        ask<&Figure::request>(
            own, [this](Answer<int>) { --unanswered_; }, 1);
    }

    /// It knows what it possesses, and each of its proxies is current, with an owner's list only if it owns
    /// it.
    bool bystander_is_right() {
        World& held = bystander_.world();
        const PlayerId player = bystander_.player();
        bool right = bystander_.connected() && held.possessed() == world().possessed_by(player);
        held.each<Figure>([&](const Figure& copy, Handle actor) {
            if (copy.has_authority()) return;
            const auto truth = world().get<Figure>(actor);
            right &= truth && copy.health == truth->health &&
                     (copy.loot.empty() || world().owner(actor) == player);
        });
        return right;
    }

    FuzzedDataProvider& input_;
    Level level_{"yard"};
    Log log_;
    int unanswered_ = 0;
    Stage stage_{{.conditions = {}},
                 {.server = {.tiers = {.foreground_size = 2, .midground_size = 2, .background_rate = 10}}}};
    Client& bystander_ = stage_.knock();
    Meddler meddler_{stage_.network().connect()};
    Client guest_{cast_schema(), meddler_};
};

template <class AnyGame>
void run(FuzzedDataProvider& input) {
    AnyGame game{input};
    while (input.remaining_bytes() > 0) game.step();
    game.check_that_the_bystander_is_unharmed();
}

}  // namespace session_fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    FuzzedDataProvider input{data, size};
    input.ConsumeBool() ? session_fuzz::run<session_fuzz::Play>(input)
                        : session_fuzz::run<session_fuzz::Game>(input);
    return 0;
}
