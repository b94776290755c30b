#include "world/outbox.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t max_waiting_bytes = 4U << 20;
constexpr std::size_t max_waiting_calls = 100'000;

}  // namespace

Outbox::Call& Outbox::append(const Call& call, std::optional<std::span<const PlayerId>> players) {
    Call& added = calls_.emplace_back(call);
    added.mentions.first = static_cast<std::uint32_t>(mentions_.size());
    if (!players) return added;
    added.players = {static_cast<std::uint32_t>(players_.size()),
                     static_cast<std::uint32_t>(players->size())};
    players_.insert(players_.end(), players->begin(), players->end());
    return added;
}

CallStatus Outbox::push(CallHead head, const CallInfo& call, Arguments arguments, const Addressing& to,
                        std::uint32_t question) {
    BitWriter out{bytes_.reserve(max_call_size(arguments))};
    write_call(out, head, call, arguments);
    const std::size_t size = out.byte_count();
    if (size > (call.table->reliable ? max_reliable_call_size : max_unreliable_call_size))
        return CallStatus::too_large;
    if (call_bytes_ + size > max_waiting_bytes || call_count_ == max_waiting_calls)
        return CallStatus::queue_full;
    call_bytes_ += size;
    ++call_count_;
    append({.reliable = call.table->reliable,
            .is_multicast = call.table->kind == CallKind::multicast,
            .reach = call.table->reach,
            .head = head,
            .question = question,
            .bytes = bytes_.commit(size),
            .sphere = to.sphere},
           to.players);
    return CallStatus::accepted;
}

void Outbox::push_verdict(PlayerId caller, CallHead head, std::uint32_t question, CallStatus status,
                          std::span<const Lane> lanes, Row result) {
    BitWriter out{bytes_.reserve(max_row_bytes(lanes.size()))};
    write_row(out, lanes, result);
    append({.kind = question != 0 ? Call::Kind::answer : Call::Kind::refusal,
            .status = status,
            .head = head,
            .question = question,
            .bytes = bytes_.commit(out.byte_count())},
           std::span{&caller, 1});
}

void Outbox::push_tear_off(Handle actor) {
    append({.kind = Call::Kind::tear_off, .is_multicast = true, .head = {actor}}, std::nullopt);
}

void Outbox::mention(FoundActor actor) {
    actor.record().mentioned = true;
    mentions_.push_back(actor.handle());
    ++calls_.back().mentions.count;
}

void Outbox::pop(std::size_t count, ActorStore& actors) {
    taken_ += count;
    if (taken_ < calls_.size()) return;
    for (const Call& call : calls_) {
        if (const FoundActor actor = actors.find(call.head.target)) actor.record().called = false;
    }
    for (const Handle handle : mentions_) {
        if (const FoundActor actor = actors.find(handle)) actor.record().mentioned = false;
    }
    taken_ = call_count_ = call_bytes_ = 0;
    calls_.clear();
    bytes_.clear();
    mentions_.clear();
    players_.clear();
}

}  // namespace throng::detail
