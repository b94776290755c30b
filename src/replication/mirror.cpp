#include "replication/mirror.hpp"

namespace throng::detail {

Mirror::Outcome Mirror::take_payload(Bytes payload) {
    BitReader in{payload};
    const PayloadHead head = read_payload_head(in);
    if (!in.failed() && last_stale_ != 0 && head.tick <= last_stale_) return Outcome::used;
    Outcome outcome = Outcome::used;
    while (const std::optional<Section> section = read_section(in)) {
        if (section->kind == Section::Kind::call) {
            calls_.push_back(section->body);
            if (meter_.if_on()) meter_.add_call(section->body);
        } else if (section->kind == Section::Kind::block) {
            outcome = std::max(outcome, take_block(section->body, head));
        } else if (!follower_.take(*section, head.tick)) {
            outcome = Outcome::malformed;
        }
    }
    if (in.failed() || outcome == Outcome::malformed) return Outcome::malformed;
    world_.tick = std::max(world_.tick, head.tick);
    return outcome;
}

Mirror::Outcome Mirror::take_block(Bytes bytes, const PayloadHead& payload) {
    BitReader in{bytes};
    std::optional<BlockHead> head = read_block_head(in, world_.catalog, payload.tick);
    if (!head) return Outcome::malformed;
    head->meter = meter_.if_on();
    head->firings = &table_.firings();
    if (head->meter) meter_.add_to_type(head->layout->type, 8 * bytes.size());
    if (head->layout->detail > coarsest_) return Outcome::used;
    BlockSamples& block = samples_.block(*head);
    switch (block.decode(in, *head)) {
        case BlockSamples::Outcome::newest: hear(block, payload.fence); break;
        case BlockSamples::Outcome::stored: break;
        case BlockSamples::Outcome::unusable: return Outcome::unusable;
        case BlockSamples::Outcome::malformed: return Outcome::malformed;
    }
    return Outcome::used;
}

/// A load test's thousand clients cannot keep their actors in the cache, so those that read no midground
/// write the others' only now and then.
void Mirror::hear(const BlockSamples& block, const Fence& fence) {
    const bool puts_off = coarsest_ == Detail::foreground && block.band() == Band::foreground;
    table_.hear(block, fence, puts_off);
    if (puts_off && std::ranges::count(put_off_, &block) == 0) put_off_.push_back(&block);
}

void Mirror::catch_up() {
    constexpr Duration interval = std::chrono::milliseconds{250};
    if (put_off_.empty() || world_.now - caught_up_at_ < interval) return;
    caught_up_at_ = world_.now;
    for (const BlockSamples* const block : put_off_) table_.hear_again(*block);
    put_off_.clear();
}

bool Mirror::take_message(const Message& message) {
    const bool sound = std::visit([this](const auto& body) { return this->take(body); }, message);
    table_.count_message();
    return sound;
}

bool Mirror::take(const Welcome& welcome) {
    world_.local_player = welcome.player;
    world_.tick_length = welcome.tick_length;
    table_.set_background(welcome.periods.back() != 0, coarsest_ == Detail::background);
    follower_.take(welcome);
    return true;
}

bool Mirror::take(const ActorHidden& hidden) {
    table_.hear(hidden);
    return true;
}

bool Mirror::take(const CallAnswer& answer) {
    table_.settle();
    return world_.run_callback(
        [&] { return world_.questions.answer(answer.question, answer.status, answer.result, world_.world); });
}

bool Mirror::take(const LevelStart& start) {
    world_.tick = std::max(world_.tick, start.tick);
    const std::span<const Placed::Entry> entries = world_.placed.entries();
    std::span altered{start.altered};
    for (std::uint32_t position = 0; position < entries.size(); ++position) {
        if (!altered.empty() && altered.front() == position) {
            altered = altered.subspan(1);
        } else {
            table_.place(entries[position].handle, start.tick);
        }
    }
    return altered.empty();
}

bool Mirror::take(const EndOfCalls& /*end*/) {
    table_.release_named();
    return true;
}

bool Mirror::take(const ActorGone& gone) {
    table_.hear(gone);
    return true;
}

bool Mirror::take(const Possession& possession) {
    world_.possessed.clear();
    for (const Control& control : possession.controls) {
        if (control.is_possession()) world_.possessed.push_back(control.actor);
    }
    follower_.take(possession);
    return true;
}

bool Mirror::take(const SpawnConfirmed& spawn) {
    follower_.take(spawn);
    return true;
}

bool Mirror::take(const ReliableCall& call) {
    if (meter_.if_on()) meter_.add_call(call.bytes);
    table_.settle();
    return gate_.pass(call.bytes, {});
}

bool Mirror::take(const LargeBlock& block) {
    world_.tick = std::max(world_.tick, block.tick);
    return take_block(block.bytes, {block.tick}) == Outcome::used;
}

void Mirror::start_afresh(Tick last_stale) {
    last_stale_ = last_stale;
    calls_.clear();
    put_off_.clear();
    table_.remove_all();
    samples_ = {};
    world_.possessed.clear();
    follower_.start_afresh();
}

void Mirror::finish() {
    catch_up();
    table_.settle_all();
    for (const Bytes call : calls_) gate_.pass(call, {});
    calls_.clear();
    table_.remove_gone();
}

}  // namespace throng::detail
