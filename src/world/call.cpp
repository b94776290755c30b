#include <throng/world/call.hpp>

#include "world/call_running.hpp"

namespace throng {
namespace detail {
namespace {

bool fit_their_formats(const CallInfo& call, Arguments arguments) {
    for (std::size_t i = 0; i < arguments.lanes.size(); ++i) {
        if (arguments.lanes[i] > call.lanes[i].max) return false;
    }
    for (std::size_t i = 0; i < arguments.blobs.size(); ++i) {
        if (call.table->blobs[i].sendable(arguments.blobs[i]).size() != arguments.blobs[i].size())
            return false;
    }
    return true;
}

/// A call that was found in its actor's type.
struct Resolved {
    FoundActor actor;
    CallHead head;
    const CallInfo& info;
    const Submission& given;
};

CallStatus run_here(WorldState& state, const Resolved& call) {
    std::vector<std::uint32_t> result;
    const CallStatus status = run_call(state, call.info, call.head.target, {}, call.given.arguments, result);
    LaneReader in{result, &state.world};
    if (status == CallStatus::accepted && call.given.on_answer) (*call.given.on_answer)(status, in);
    return status;
}

CallStatus call_from_client(WorldState& state, const Resolved& call) {
    if (call.given.address) return CallStatus::wrong_direction;
    if (call.actor.record().role == Role::authority) return run_here(state, call);
    if (is_local(call.actor.handle())) return CallStatus::no_actor;
    if (call.info.table->kind != CallKind::server) return CallStatus::wrong_direction;
    if (state.cut_off) return call.given.on_answer ? CallStatus::disconnected : CallStatus::no_actor;
    if (!call.actor.record().owner) return CallStatus::not_owner;
    const std::uint32_t question = call.given.on_answer ? state.questions.next_number() : 0;
    const CallStatus status = state.outbox.push(call.head, call.info, call.given.arguments, {}, question);
    if (status == CallStatus::accepted && question != 0)
        state.questions.add(call.info, std::move(*call.given.on_answer));
    return status;
}

CallStatus post(WorldState& state, const Resolved& call, const Addressing& to) {
    if (!state.within_rate(call.actor, call.info)) return CallStatus::rate_limited;
    const CallStatus status = state.outbox.push(call.head, call.info, call.given.arguments, to);
    if (status != CallStatus::accepted) return status;
    call.actor.record().called = true;
    if (call.actor.record().pristine) state.touch(call.actor);
    if (call.info.table->reliable)
        mention_all(state, call.head.target, call.info.lanes, call.given.arguments.lanes);
    return status;
}

CallStatus call_from_server(WorldState& state, const Resolved& call) {
    if (call.info.table->kind == CallKind::server)
        return call.given.address ? CallStatus::wrong_direction : run_here(state, call);
    if (call.actor.record().remote_role == Role::none) return CallStatus::no_actor;
    if (call.given.address) {
        std::vector<PlayerId> players;
        return post(state, call, Addressing::of(*call.given.address, state, players));
    }
    if (call.info.table->kind == CallKind::multicast) return post(state, call, {});
    const PlayerId owner = call.actor.record().owner;
    if (!owner) return CallStatus::no_owner;
    return state.ownership.seat(owner).ready ? post(state, call, {std::span{&owner, 1}})
                                             : CallStatus::not_ready;
}

CallStatus route(WorldState& state, const Submission& given) {
    state.check_not_frozen();
    const FoundActor actor = state.actors.find(given.target);
    if (!actor) return CallStatus::no_actor;
    const std::vector<CallInfo>& calls = actor.type().calls;
    auto found = std::ranges::find_if(calls, [&](const CallInfo& call) {
        return call.table->key == given.key && call.table->part >= given.part;
    });
    if (found == calls.end()) return CallStatus::no_actor;
    if (given.adjusted || !fit_their_formats(*found, given.arguments)) return CallStatus::out_of_range;
    const Resolved call{
        actor, {actor.handle(), static_cast<std::uint32_t>(found - calls.begin())}, *found, given};
    return state.side == Side::client ? call_from_client(state, call) : call_from_server(state, call);
}

}  // namespace

CallStatus submit_call(World* world, const Submission& call) {
    WorldState* const state = world ? &WorldState::of(*world) : nullptr;
    CallStatus status = CallStatus::no_actor;
    if (state) status = state->replaying ? CallStatus::replaying : state->count(route(*state, call));
    LaneReader nothing{{}};
    if (status != CallStatus::accepted && call.on_answer) (*call.on_answer)(status, nothing);
    return status;
}

CallStatus run_call(WorldState& world, const CallInfo& call, Handle target, Caller caller,
                    Arguments arguments, std::vector<std::uint32_t>& result) {
    result.resize(call.result_lanes.size());
    LaneWriter out{result};
    const CallStatus status = world.run_callback([&] {
        return call.table->run(call.table->codecs, {world.world, target, caller, arguments, out});
    });
    clamp_row(call.result_lanes, result);
    return status;
}

void mention_all(WorldState& world, Handle target, std::span<const Lane> lanes, Row row) {
    const auto mention = [&](std::size_t /*position*/, Handle handle) {
        const FoundActor actor = world.actors.find(handle);
        if (!actor || actor.record().torn_off) return;
        world.touch(actor);
        world.outbox.mention(actor);
    };
    mention(0, target);
    for_each_reference(lanes, row, mention);
}

}  // namespace detail

const char* to_string(CallStatus status) {
    switch (status) {
        case CallStatus::accepted: return "accepted";
        case CallStatus::no_actor: return "the actor is gone, or does not replicate";
        case CallStatus::not_owner: return "the caller does not own the actor";
        case CallStatus::no_owner: return "the actor has no owner";
        case CallStatus::wrong_direction: return "only the server makes this call";
        case CallStatus::out_of_range: return "an argument does not fit its format";
        case CallStatus::rate_limited: return "the call is over its rate";
        case CallStatus::queue_full: return "too many calls are waiting";
        case CallStatus::too_large: return "the arguments are too large";
        case CallStatus::overruled: return "the server changed or refused the value";
        case CallStatus::not_ready: return "the owner has dropped or is loading";
        case CallStatus::disconnected: return "the connection has ended";
        case CallStatus::replaying: return "the step is being replayed";
    }
    return "unknown";
}

}  // namespace throng
