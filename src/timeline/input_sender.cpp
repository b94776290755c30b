#include "timeline/input_sender.hpp"

namespace throng::detail {
namespace {

bool is_predicted_target(const TypeInfo& type) {
    return type.table.options.predicted && !type.table.hit_shapes.empty();
}

/// The roles and the owner change about a round trip before the inputs do, and their news may be late.
bool heeds(const ActorRecord& record, const Control& control) {
    if (record.role == Role::autonomous_proxy) return true;
    return record.role == Role::simulated_proxy && (!control.is_possession() || !record.owner);
}

}  // namespace

void InputSender::set_sampler(TypeKey input, Sampler sampler) {
    std::erase_if(samplers_, [input](const auto& entry) { return entry.first == input; });
    samplers_.emplace_back(input, std::make_shared<Sampler>(std::move(sampler)));
}

void InputSender::set_controls(const Possession& possession, Tick now) {
    if (possession.number < possession_.number) return;
    possession_ = possession;
    for (const Control& control : possession.controls) {
        const TypeInfo& type = world_.catalog.types[type_of(control.actor)];
        if (type.table.input_step.input &&
            std::ranges::find(logs_, control.actor, &InputLog::actor) == logs_.end())
            logs_.emplace_back(control.actor, type, world_.tick_length);
    }
    for (InputLog& log : logs_) log.set_controls(possession.controls, now);
}

void InputSender::forget_controls() {
    possession_.controls.clear();
    logs_.clear();
}

bool InputSender::steers(FoundActor actor, Tick now) const {
    return std::ranges::any_of(possession_.controls, [&](const Control& control) {
        return control.actor == actor.handle() && !control.ends_by(now + 1) && heeds(actor.record(), control);
    });
}

bool InputSender::is_needed(Tick now) {
    const Tick forgotten = ticks_before(std::max(now, world_.tick), log_capacity(world_.tick_length));
    std::erase_if(logs_, [forgotten](const InputLog& log) { return log.ends_by(forgotten); });
    // The last inputs for an actor are repeated until the server is past them.
    return std::ranges::any_of(
        logs_, [this](const InputLog& log) { return !log.ends_by(world_.tick) && sampler_for(log); });
}

std::shared_ptr<InputSender::Sampler> InputSender::sampler_for(const InputLog& log) const {
    if (!world_.world.contains(log.actor())) return nullptr;
    for (const auto& [input, sampler] : samplers_) {
        if (input == log.type().table.input_step.input) return sampler;
    }
    return nullptr;
}

std::optional<Row> InputSender::sample(InputLog& log, Tick tick, Views views) {
    const Control* const control = log.control_at(tick);
    const std::shared_ptr<Sampler> sampler = control ? sampler_for(log) : nullptr;
    if (!sampler || !heeds(world_.actors.find(log.actor()).record(), *control)) return std::nullopt;
    sampled_.assign(input_width(log.type()), 0);
    LaneWriter out{std::span{sampled_}.first(log.type().input_lanes.size())};
    (*sampler)(log.actor(), out);
    if (clamp_row(log.type().input_lanes, sampled_) || out.adjusted()) ++stats_.inputs_adjusted;
    // A lane that does not change costs a bit.
    if (std::ranges::none_of(world_.catalog.types, is_predicted_target)) views.predicted = tick;
    put_views(views, tick, sampled_);
    log.add(tick, sampled_);
    ++count_;
    return sampled_;
}

bool InputSender::send(Tick now, PacketWriter& packets) {
    std::array<std::byte, Section::max_size> buffer;  // NOLINT(*-member-init): written before it is read
    bool any = false;
    for (InputLog& log : logs_) {
        const Bytes body = packets.has_room() ? log.write(now, buffer) : Bytes{};
        if (body.empty()) continue;
        sent_.push_back({packets.add({Section::Kind::inputs, body}), log.actor(), log.newest()});
        any |= log.newest() == now;
    }
    return any;
}

void InputSender::on_settled(Sequence sequence, bool acknowledged) {
    for (; !sent_.empty() && sent_.front().packet == sequence; sent_.pop_front()) {
        const auto log = std::ranges::find(logs_, sent_.front().actor, &InputLog::actor);
        if (acknowledged && log != logs_.end()) log->acknowledge(sent_.front().newest);
    }
}

}  // namespace throng::detail
