// The operations that change who gets what.

#include <algorithm>

#include "bench/soak/director.hpp"
#include "bench/soak/handover.hpp"

namespace throng::bench::soak {

Player* Director::any_player() {
    return model_.players.empty() ? nullptr : &model_.players[dice_.below(model_.players.size())];
}

PlayerId Director::any_player_or_none() {
    const Player* const player = any_player();
    return player && !dice_.one_in(5) ? player->id : PlayerId{};
}

Record* Director::older_than(const Record& record) {
    Record* const other = any_actor();
    return other && other->id < record.id ? other : nullptr;
}

bool Director::has_dependants(const Record& record) const {
    return std::ranges::any_of(model_.current, [&](const Record* other) {
        return other->owner_actor == &record || other->attached_to == &record;
    });
}

void Director::welcome(Player& player) {
    Record* const record = any_actor();
    if (record && !record->is_child && !dice_.one_in(4)) possess(*record, player);
    if (player.possessed && dice_.one_in(2)) return;
    set_camera(player, dice_.spot(40));
}

/// A radius is measured when its call is sent, so those that wait may now reach this player or not.
void Director::set_camera(Player& player, std::optional<Spot> camera) {
    player.camera = camera;
    server_.set_camera(player.id, camera ? std::optional{camera->point()} : std::nullopt);
    for (std::size_t number = model_.calls_sent; number < model_.calls.size(); ++number) {
        CallRecord& call = model_.calls[number];
        if (!call.by_radius) continue;
        call.addressed &= ~player.visit;
        call.left_out &= ~player.visit;
    }
}

void Director::possess(Record& record, Player& player) {
    if (player.spectator || record.role == Role::none) return;
    for (Player& each : model_.players) {
        const Record* const held = model_.find(world().possessed_by(each.id));
        if (held && (held == &record) != (&each == &player))
            each.handing_over[held] = model_.tick + longest_handover(model_.plan.server.tick_rate);
    }
    if (record.owner() != player.id) {
        record.owner_actor = nullptr;
        record.own_player = player.id;
    }
    record.role = Role::autonomous_proxy;
    player.possessed = &record;
    world().possess(record.handle, player.id);
    model_.count("owners.possessed");
}

void Director::change_owner(Record& record) {
    if (record.is_child) return;
    const std::size_t choice = dice_.below(6);
    if (Player* const player = choice == 0 ? any_player() : nullptr) return possess(record, *player);
    if (Record* const owner = choice <= 2 ? older_than(record) : nullptr) {
        record.own_player = {};
        record.owner_actor = owner;
        world().set_owner_actor(record.handle, owner->handle);
        model_.count(owner->owner() ? "owners.chained" : "owners.chained_to_nobody");
        last_picked_ = owner;
        return;
    }
    record.owner_actor = nullptr;
    record.own_player = any_player_or_none();
    world().set_owner(record.handle, record.own_player);
    model_.count("owners.set");
}

void Director::change_role(Record& record) {
    record.role = dice_.any_of(
        {Role::none, Role::dumb_proxy, Role::simulated_proxy, Role::simulated_proxy, Role::autonomous_proxy});
    if (record.role == Role::none) model_.count("roles.none");
    world().set_remote_role(record.handle, record.role);
}

void Director::change_relevancy(Record& record) {
    const std::size_t choice = dice_.below(3);
    if (choice == 0) {
        record.relevancy = dice_.any_of({Relevancy::usual, Relevancy::usual, Relevancy::always,
                                         Relevancy::owner_only, Relevancy::with_owner});
        world().set_relevancy(record.handle, record.relevancy);
    } else if (choice == 1) {
        record.room = dice_.one_in(3) ? 0 : static_cast<Room>(dice_.integer(1, rooms));
        world().set_room(record.handle, record.room);
    } else if (record.type->located) {
        record.cull_distance = dice_.any_of({0.0F, 20.5F, 45.5F});
        world().set_cull_distance(record.handle, record.cull_distance);
    }
}

void Director::change_attachment(Record& record) {
    if (record.attached_to && dice_.one_in(2)) {
        model_.count("links.detached");
        return stage_.detach(record);
    }
    if (!record.type->located || !record.type->options.replicate_links || record.is_child) return;
    Record* const parent = older_than(record);
    if (!parent || !parent->type->located) return;
    stage_.attach(record, *parent);
    model_.count("links.attached");
    last_picked_ = parent;
}

void Director::change_player(Record& record) {
    Player* const player = any_player();
    if (!player) return;
    const std::size_t choice = dice_.below(4);
    if (choice == 0) {
        player->team = static_cast<Team>(dice_.below(teams + 1));
        world().set_team(player->id, player->team);
    } else if (choice == 1) {
        const auto room = static_cast<Room>(dice_.integer(1, rooms));
        player->rooms ^= 1U << room;
        (player->rooms >> room & 1) != 0 ? world().enter_room(player->id, room)
                                         : world().leave_room(player->id, room);
    } else {
        change_view(*player, record);
    }
}

void Director::change_view(Player& player, Record& record) {
    const std::size_t choice = dice_.below(8);
    const float bias = dice_.any_of({pinned, 0.2F, 1.0F, 5.0F});
    if (choice < 4) {
        set_camera(player, choice == 0 ? std::nullopt : std::optional{dice_.spot(40)});
    } else if (choice == 4) {
        player.view_target = dice_.one_in(2) ? &record : nullptr;
        server_.set_view_target(player.id, player.view_target ? record.handle : Handle{});
    } else if (choice == 5) {
        const bool spectator = !player.spectator && dice_.one_in(3);
        if (server_.set_spectator(player.id, spectator)) player.spectator = spectator;
    } else {
        choice == 6 ? server_.set_bias(record.handle, bias)
                    : server_.set_bias(record.handle, bias, player.id);
    }
}

}  // namespace throng::bench::soak
