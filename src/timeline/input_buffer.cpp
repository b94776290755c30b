#include "timeline/input_buffer.hpp"

namespace throng::detail {
namespace {

bool is_early(Tick tick, const WorldState& world) {
    return tick > world.tick && tick - world.tick > max_inputs;
}

bool is_stale(Tick tick, const WorldState& world) {
    return tick < ticks_before(world.tick, whole_ticks_in(input_life, world.tick_length));
}

}  // namespace

bool InputBuffer::receive(const Section& section, const WorldState& world, PlayerId player) {
    BitReader in{section.body};
    if (section.kind == Section::Kind::inputs) return receive_inputs(in, world, player);
    const auto read = section.kind == Section::Kind::probe ? read_probe(in, world.catalog) : std::nullopt;
    if (!read) return false;
    probe = *read;
    note_arrival(probe.tick, world);
    return true;
}

bool InputBuffer::receive_inputs(BitReader& in, const WorldState& world, PlayerId player) {
    const std::optional<InputRun> run = read_input_run(in, world.catalog);
    if (!run) return false;
    const TypeInfo& type = world.catalog.types[type_of(run->actor)];
    read_.resize(input_width(type));
    make_neutral(type, read_);
    for (std::uint32_t age = run->count; age-- > 0;) {
        read_input(in, type, read_);
        if (in.failed()) return false;
        admit(*run, run->newest - age, world, player);
    }
    note_arrival(run->newest, world);
    return in.finished();
}

void InputBuffer::admit(const InputRun& run, Tick tick, const WorldState& world, PlayerId player) {
    if (is_early(tick, world) || is_stale(run.newest, world)) return void(++stats.dropped);
    const auto steers = [&](const Control& each) { return each.actor == run.actor && each.covers(tick); };
    const auto found = std::ranges::find(queues_, run.actor, &InputQueue::actor);
    if (found != queues_.end() && tick <= found->newest()) return;
    if (std::ranges::none_of(world.ownership.controls(player), steers)) {
        if (tick > newest_stray_) ++stats.dropped;
        newest_stray_ = std::max(newest_stray_, tick);
        return;
    }
    InputQueue& queue = queue_for(run.actor, world);
    if (queue.newest() != 0) stats.lost += tick - queue.newest() - 1;
    if (is_stale(tick, world)) {
        ++stats.dropped;
        return queue.skip(tick);
    }
    checked_ = read_;
    if (clamp_row(world.catalog.types[type_of(run.actor)].input_lanes, checked_)) ++stats.clamped;
    queue.store(tick, checked_, world.tick + 1, stats);
}

void InputBuffer::note_arrival(Tick newest, const WorldState& world) {
    heard_at_ = world.tick;
    if (newest <= reached_) return;
    if (!is_early(newest, world)) reached_ = newest;
    const auto slack = static_cast<std::int32_t>(newest - world.tick - 1);
    if (!arrival_ || slack < arrival_->slack) arrival_ = {newest, slack};
}

InputQueue& InputBuffer::queue_for(Handle actor, const WorldState& world) {
    const auto found = std::ranges::find(queues_, actor, &InputQueue::actor);
    if (found != queues_.end()) return *found;
    return queues_.emplace_back(actor, world.catalog.types[type_of(actor)], world.tick_length);
}

void InputBuffer::drop_queues_outside(std::span<const Control> controls, Tick now) {
    std::erase_if(queues_, [&](const InputQueue& queue) {
        if (std::ranges::find(controls, queue.actor(), &Control::actor) != controls.end()) return false;
        stats.dropped += queue.waiting(now);
        newest_stray_ = std::max(newest_stray_, queue.newest());
        return true;
    });
}

std::optional<Tick> InputBuffer::reached(const WorldState& world) const {
    return heard_at_ && !is_stale(*heard_at_, world) ? std::optional{reached_} : std::nullopt;
}

std::optional<Receipt> InputBuffer::take_receipt(const WorldState& world) {
    if (!reached(world)) return std::nullopt;
    Receipt receipt{std::exchange(arrival_, std::nullopt), std::min(reached_, world.tick), confirmations};
    for (const InputQueue& queue : queues_)
        receipt.settled = std::min(receipt.settled, queue.settled(world.tick));
    return receipt;
}

}  // namespace throng::detail
