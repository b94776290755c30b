#include "timeline/input_log.hpp"

#include <utility>

namespace throng::detail {
namespace {

/// An input that is repeated for longer would come too late, unless it presses a one-shot.
constexpr Duration repeat_span = 170ms;
constexpr Tick least_repeats = 3;

}  // namespace

InputLog::InputLog(Handle actor, const TypeInfo& type, Duration tick_length)
    : actor_(actor),
      type_(&type),
      tick_length_(tick_length),
      ring_(type, log_capacity(tick_length)),
      made_up_(input_width(type)) {}

void InputLog::set_controls(std::span<const Control> all, Tick now) {
    const auto is_mine = [this](const Control& control) { return control.actor == actor_; };
    if (std::ranges::none_of(all, is_mine)) {
        for (Control& control : controls_) control.until = std::min(control.until, now + 1);
        return;
    }
    controls_.clear();
    std::copy_if(all.begin(), all.end(), std::back_inserter(controls_), is_mine);
}

const Control* InputLog::control_at(Tick tick) const {
    const auto found =
        std::ranges::find_if(controls_, [tick](const Control& each) { return each.covers(tick); });
    return found != controls_.end() ? &*found : nullptr;
}

void InputLog::add(Tick tick, Row input) {
    if (first_ == 0) first_ = tick;
    newest_ = tick;
    ring_.put(tick, input);
}

std::optional<Row> InputLog::recall(Tick tick) {
    if (ends_by(tick)) return std::nullopt;
    if (const std::optional<Row> input = ring_.find(tick)) return input;
    const bool has_begun = first_ != 0 && first_ < tick && control_at(tick);
    // Before an inherited control another player steers, whose inputs are not known here.
    if (!has_begun && !controls_.front().inherited) return std::nullopt;
    make_neutral(*type_, made_up_);
    const Tick oldest = ticks_before(tick, log_capacity(tick_length_));
    for (Tick earlier = std::min(tick, newest_); earlier > oldest; --earlier) {
        const std::optional<Row> last = ring_.find(earlier);
        if (!last) continue;
        std::ranges::copy(*last, made_up_.begin());
        make_stand_in(*type_, (tick - earlier - 1) * tick_length_, made_up_);
        break;
    }
    return made_up_;
}

std::uint32_t InputLog::count_to_send(Tick now) const {
    const Tick repeats = std::max(least_repeats, whole_ticks_in(repeat_span, tick_length_));
    const Tick too_old = std::min(sent_, ticks_before(now, repeats));
    const Tick dead = std::max({acknowledged_, ticks_before(now, whole_ticks_in(input_life, tick_length_)),
                                ticks_before(newest_, max_inputs)});
    std::uint32_t count = 0;
    for (Tick tick = newest_; tick > dead; --tick) {
        const std::optional<Row> input = ring_.find(tick);
        if (!input) break;
        if (tick > too_old || presses_one_shot(*type_, *input)) count = newest_ - tick + 1;
    }
    return count;
}

Bytes InputLog::write(Tick now, std::span<std::byte> buffer) {
    for (std::uint32_t count = count_to_send(now); count > 0; count = count * 3 / 4) {
        BitWriter out{buffer};
        write_input_run(out, {actor_, newest_, count});
        make_neutral(*type_, made_up_);
        Row previous = made_up_;
        for (std::uint32_t age = count; age-- > 0;) {
            const Row input = ring_.find(newest_ - age).value_or(previous);
            write_input(out, *type_, input, std::exchange(previous, input));
        }
        if (out.overflowed()) continue;
        sent_ = newest_;
        return out.bytes();
    }
    return {};
}

}  // namespace throng::detail
