#include "replication/owner_writes.hpp"

#include "world/row_encoding.hpp"

namespace throng::detail {

void OwnerWrites::note(FoundActor actor, std::uint32_t field) {
    encode_field(actor.type(), field, actor.object(), fields_[{actor.handle(), field}].lanes);
}

/// Leaves the member's lanes in the world's scratch.
bool OwnerWrites::differs(FoundActor actor, std::uint32_t field, const Field& state) {
    return !std::ranges::equal(encode_field(actor.type(), field, actor.object(), world_.scratch),
                               state.lanes);
}

bool OwnerWrites::holds_back(FoundActor actor, std::uint32_t field) {
    const auto found = fields_.find({actor.handle(), field});
    return found != fields_.end() && (found->second.unanswered > 0 || differs(actor, field, found->second));
}

void OwnerWrites::send() {
    for (auto& [key, state] : fields_) {
        const FoundActor actor = world_.actors.find(key.first);
        if (actor && differs(actor, key.second, state)) send(actor, key.second, state);
    }
}

/// With a full outbox, it is tried again in the next tick.
void OwnerWrites::send(FoundActor actor, std::uint32_t field, Field& state) {
    const CallHead head{actor.handle(), *actor.type().fields[field].write_call};
    const CallInfo& call = actor.type().calls[head.index];
    if (world_.outbox.push(head, call, {world_.scratch}, {}, world_.questions.next_number()) !=
        CallStatus::accepted)
        return;
    state.lanes = world_.scratch;
    ++state.unanswered;
    world_.questions.add(call, [this, key = Key{head.target, field}](
                                   CallStatus status, LaneReader& /*result*/) { on_answer(key, status); });
}

/// An answer follows the actor's state, so what the client has of the server's is by now no older than the
/// write.
void OwnerWrites::on_answer(Key key, CallStatus status) {
    const auto found = fields_.find(key);
    const FoundActor actor = world_.actors.find(key.first);
    if (found == fields_.end() || !actor || status == CallStatus::disconnected) return;
    Field& state = found->second;
    if (state.unanswered > 0) --state.unanswered;
    if ((state.unanswered == 0 || status != CallStatus::accepted) && !differs(actor, key.second, state))
        restore_(actor, key.second);
}

}  // namespace throng::detail
