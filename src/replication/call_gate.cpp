#include "replication/call_gate.hpp"

#include "world/call_running.hpp"
#include "world/row_encoding.hpp"

namespace throng::detail {

bool CallGate::pass(Bytes bytes, const Sender& sender) {
    BitReader in{bytes};
    const std::optional<CallHead> head = CallReader::read_head(in, world_.catalog);
    if (!head) return false;
    const CallInfo& call = world_.catalog.types[type_of(head->target)].calls[head->index];
    const CallStatus status = world_.count(run(*head, call, in, sender.player));
    if (sender.question != 0 || (sender.reliably && status != CallStatus::accepted))
        reply(*head, call, sender, status);
    return true;
}

CallStatus CallGate::run(CallHead head, const CallInfo& call, BitReader& in, PlayerId sender) {
    const bool on_server = world_.side == Side::server;
    if (on_server != (call.table->kind == CallKind::server)) return CallStatus::wrong_direction;
    const FoundActor actor = world_.actors.find(head.target);
    if (!actor || (on_server && actor.record().remote_role == Role::none)) return CallStatus::no_actor;
    if (on_server && actor.record().owner != sender) return CallStatus::not_owner;
    const std::optional<Arguments> arguments = reader_.read_arguments(in, call);
    if (!arguments) return CallStatus::out_of_range;
    if (on_server && !world_.within_rate(actor, call)) return CallStatus::rate_limited;
    const CallStatus status = run_call(world_, call, head.target, {sender}, *arguments, result_);
    const bool is_write = call.table->written_field != no_field;
    return status == CallStatus::accepted && is_write && !holds_written(head.target, call, arguments->lanes)
               ? CallStatus::overruled
               : status;
}

bool CallGate::holds_written(Handle actor, const CallInfo& call, Row proposed) {
    const FoundActor found = world_.actors.find(actor);
    return found && std::ranges::equal(proposed, encode_field(found.type(), call.table->written_field,
                                                              found.object(), world_.scratch));
}

/// It waits in the outbox, so that it follows the calls and the writes that running the call has led to.
void CallGate::reply(CallHead head, const CallInfo& call, const Sender& sender, CallStatus status) {
    const std::span<const Lane> lanes =
        status == CallStatus::accepted ? call.result_lanes : std::span<const Lane>{};
    world_.outbox.push_verdict(sender.player, head, sender.question, status, lanes, result_);
    if (status == CallStatus::accepted || status == CallStatus::overruled)
        mention_all(world_, head.target, lanes, result_);
}

}  // namespace throng::detail
