// The calls that the server makes.

#include <fmt/core.h>

#include "bench/soak/director.hpp"

namespace throng::bench::soak {
namespace {

template <class Test>
void address_those(const Model& model, CallRecord& call, Test is_addressed) {
    for (const Player& player : model.players) {
        const std::optional<bool> addressed = is_addressed(player);
        if (addressed == true && player.ready) call.addressed |= player.visit;
        if (addressed == false) call.left_out |= player.visit;
    }
}

/// Nothing if the viewpoint is not certain.
std::optional<bool> is_within(const Player& player, Spot centre, int radius) {
    if (!player.camera) return {};
    const Spot offset = *player.camera + Spot{-centre.x, -centre.y};
    return offset.x * offset.x + offset.y * offset.y <= radius * radius + radius;
}

}  // namespace

To Director::draw_address(CallRecord& call) {
    const std::size_t choice = dice_.below(5);
    const auto number = static_cast<std::uint32_t>(dice_.integer(1, 2));
    model_.count(std::array{"addresses.player", "addresses.team", "addresses.room", "addresses.radius",
                            "addresses.predicate"}[choice]);
    if (choice == 0) {
        const PlayerId one = any_player_or_none();
        address_those(model_, call, [&](const Player& player) { return player.id == one; });
        return To::player(one);
    }
    if (choice == 1) {
        address_those(model_, call, [&](const Player& player) { return player.team == number; });
        return To::team(number);
    }
    if (choice == 2) {
        address_those(model_, call, [&](const Player& player) { return (player.rooms >> number & 1) != 0; });
        return To::room(number);
    }
    if (choice == 3) {
        constexpr int radius = 40;
        call.by_radius = true;
        const Spot centre = dice_.spot(40);
        address_those(model_, call, [&](const Player& player) { return is_within(player, centre, radius); });
        return To::radius(centre.point(), radius + 0.5F);
    }
    const auto test = [number](PlayerId player) { return (player.index + number) % 2 == 0; };
    address_those(model_, call, [&](const Player& player) { return test(player.id); });
    return To::where(test);
}

void Director::make_call(Record& record) {
    const Rpc rpc = dice_.any_of({Rpc::tell, Rpc::tell, Rpc::whisper, Rpc::announce, Rpc::announce,
                                  Rpc::shout, Rpc::flash, Rpc::glow});
    if (!dice_.one_in(3)) return void(call(record, rpc, any_actor()));
    CallRecord addressed{.rpc = rpc, .target = &record, .about = any_actor()};
    const To address = draw_address(addressed);
    send(addressed, &address);
}

Note Director::call(Record& record, Rpc rpc, const Record* about) {
    CallRecord call{.rpc = rpc, .target = &record, .about = about};
    const bool to_all = plan_of(rpc).way == Way::multicast;
    address_those(model_, call, [&](const Player& player) { return to_all || player.id == record.owner(); });
    if (!to_all) call.left_out = ~call.addressed;
    return send(call, nullptr);
}

Note Director::send(const CallRecord& call, const To* address) {
    const Record& record = *call.target;
    const Note note = model_.new_call(call);
    const CallStatus status = record.binding->call(world(), record.handle, call.rpc, address, note);
    if (status == CallStatus::accepted) return note;
    model_.calls.back().addressed = 0;
    model_.calls.back().left_out = everybody;
    const bool for_owner = !address && plan_of(call.rpc).way == Way::to_owner;
    const bool justified = (status == CallStatus::no_actor && record.role == Role::none) ||
                           (status == CallStatus::no_owner && for_owner && !record.owner()) ||
                           (status == CallStatus::not_ready && for_owner);
    if (!justified) {
        model_.fail(Promise::reliable_calls, fmt::format("the server refused its own call {} on {}: {}",
                                                         note.number, name_of(record), to_string(status)));
    }
    return note;
}

}  // namespace throng::bench::soak
