#include "timeline/input_sender.hpp"

namespace throng::detail {
namespace {

/// After a longer stall, the rest of the time is let go, as on the server.
constexpr int max_samples_at_once = 4;

}  // namespace

void InputSender::set_sampler(TypeKey input, Sampler sampler) {
    std::erase_if(samplers_, [input](const auto& entry) { return entry.first == input; });
    samplers_.emplace_back(input, std::make_shared<Sampler>(std::move(sampler)));
}

std::shared_ptr<InputSender::Sampler> InputSender::sampler_for(Handle actor) const {
    if (world_.world.role(actor) != Role::autonomous_proxy) return nullptr;
    for (const auto& [input, sampler] : samplers_) {
        if (input == world_.catalog.types[type_of(actor)].table.input_step.input) return sampler;
    }
    return nullptr;
}

bool InputSender::sample(Duration tick_length) {
    const Handle actor = world_.world.possessed();
    const std::shared_ptr<Sampler> sampler = sampler_for(actor);
    if (!sampler) {
        next_at_.reset();
        return false;
    }
    if (std::exchange(actor_, actor) != actor) {
        settled_ = newest_;
        rows_.set_width(lanes().size());
        zeros_.resize(lanes().size());
    }
    // Half a tick out of step with this update, so that one which comes once a tick always takes one sample.
    const Time earliest = world_.now - max_samples_at_once * tick_length + tick_length / 2;
    Time next = std::max(next_at_.value_or(world_.now - tick_length / 2), earliest);
    const std::uint32_t before = newest_;
    for (; next <= world_.now; next += tick_length) take_sample(*sampler);
    next_at_ = next;
    return newest_ != before;
}

void InputSender::take_sample(const Sampler& sampler) {
    const std::span<std::uint32_t> row = rows_[++newest_];
    LaneWriter out{row};
    sampler(out);
    clamp_row(lanes(), row);
    const InputStepTable& step = world_.catalog.types[type_of(actor_)].table.input_step;
    world_.run_callback([&] { return step.run(row, world_.world, actor_, world_.step()); });
}

Bytes InputSender::encode(std::uint32_t count, std::span<std::byte> buffer) {
    BitWriter out{buffer};
    write_input_run(out, {actor_, newest_, count});
    Row previous = zeros_;
    for (std::uint32_t age = count; age-- > 0;) {
        write_input(out, lanes(), rows_[newest_ - age], previous);
        previous = rows_[newest_ - age];
    }
    return out.bytes();
}

void InputSender::send(PacketWriter& packets) {
    if (!packets.has_room()) return;
    std::array<std::byte, Section::max_size> buffer;  // NOLINT(*-member-init): written before it is read
    for (std::uint32_t count = std::min(newest_ - settled_, max_inputs); count > 0; count = count * 3 / 4) {
        const Bytes body = encode(count, buffer);
        if (body.empty()) continue;
        sent_.push_back({packets.add({Section::Kind::inputs, body}), newest_});
        return;
    }
}

void InputSender::on_settled(Sequence sequence, bool acknowledged) {
    if (sent_.empty() || sent_.front().packet != sequence) return;
    if (acknowledged) settled_ = std::max(settled_, sent_.front().newest);
    sent_.pop_front();
}

}  // namespace throng::detail
