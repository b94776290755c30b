#include "timeline/input_buffer.hpp"

namespace throng::detail {
namespace {

constexpr std::uint32_t max_inputs_a_tick = 3;

/// A player whose clock runs fast loses its oldest inputs, and so does not fall ever further behind.
constexpr std::uint32_t max_backlog = 8;

}  // namespace

bool InputBuffer::receive(Bytes section, const Catalog& catalog) {
    BitReader in{section};
    const std::optional<InputRun> run = read_input_run(in, catalog);
    if (!run) return false;
    if (run->newest <= newest_) return true;
    const std::vector<Lane>& lanes = catalog.types[type_of(run->actor)].input_lanes;
    if (std::exchange(actor_, run->actor) != run->actor) {
        drop(end_ - first_);
        rows_.set_width(lanes.size());
    }
    scratch_.assign(lanes.size(), 0);
    for (std::uint32_t age = run->count; age-- > 0;) {
        read_input(in, lanes, scratch_);
        if (in.failed()) return false;
        const std::uint32_t number = run->newest - age;
        if (number <= newest_) continue;
        stats_.lost += number - newest_ - 1;
        newest_ = number;
        store(scratch_);
    }
    return in.finished();
}

void InputBuffer::store(Row input) {
    if (end_ - first_ == max_inputs) drop(1);
    std::ranges::copy(input, rows_[end_++].begin());
    ++stats_.arrived;
}

void InputBuffer::drop(std::uint32_t count) {
    first_ += count;
    stats_.dropped += count;
}

void InputBuffer::run(WorldState& world, PlayerId player, Step step) {
    credit_ = std::min(credit_ + 1, max_inputs);
    for (std::uint32_t ran = 0; ran < max_inputs_a_tick && credit_ > 0 && first_ != end_; ++ran, --credit_) {
        if (world.ownership.possessed_by(player) != actor_ ||
            world.world.remote_role(actor_) != Role::autonomous_proxy)
            return drop(end_ - first_);
        const InputStepTable& table = world.catalog.types[type_of(actor_)].table.input_step;
        const Row input = rows_[first_++];
        if (!world.run_callback([&] { return table.run(input, world.world, actor_, step); }))
            ++stats_.dropped;
    }
    if (credit_ == 0 && end_ - first_ > max_backlog) drop(end_ - first_ - max_backlog);
}

}  // namespace throng::detail
