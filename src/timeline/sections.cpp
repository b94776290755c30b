#include "timeline/sections.hpp"

#include "wire/residual_code.hpp"

namespace throng::detail {
namespace {

constexpr unsigned input_count_order = 2;
constexpr unsigned slack_order = 2;

const Lane& input_lane(const TypeInfo& type, std::size_t index) {
    return index < type.input_lanes.size() ? type.input_lanes[index] : view_lane;
}

/// The bits of a small change to a lane, such as an angle; 0 for a lane that is always sent in full.
unsigned short_width(const Lane& lane) {
    return lane.kind == Lane::Kind::plain && bits_for(lane.max) > 8 ? bits_for(lane.max) * 5 / 8 : 0;
}

void write_change(BitWriter& out, const Lane& lane, std::uint32_t value, std::uint32_t previous) {
    if (const unsigned width = short_width(lane); width != 0) {
        const std::uint32_t step = zigzag(difference(value, previous, bits_for(lane.max)));
        out.write_bool(step >> width == 0);
        if (step >> width == 0) return out.write(step, width);
    }
    write_value(out, lane, value);
}

std::uint32_t read_change(BitReader& in, const Lane& lane, std::uint32_t previous) {
    if (lane.kind != Lane::Kind::plain) return read_value(in, lane);
    const unsigned bits = bits_for(lane.max);
    if (short_width(lane) == 0 || !in.read_bool()) return static_cast<std::uint32_t>(in.read(bits));
    const auto step = static_cast<std::uint32_t>(in.read(short_width(lane)));
    return (previous + unzigzag(step)) & static_cast<std::uint32_t>(low_bits(bits));
}

void write_signed(BitWriter& out, std::int32_t value) {
    out.write_number(zigzag(value), slack_order);
}

std::uint32_t read_signed(BitReader& in) {
    return unzigzag(in.read_number_up_to(~0U, slack_order));
}

}  // namespace

void write_input_run(BitWriter& out, const InputRun& run) {
    write_handle(out, run.actor);
    out.write(run.newest, 32);
    out.write_number(run.count - 1, input_count_order);
}

std::optional<InputRun> read_input_run(BitReader& in, const Catalog& catalog) {
    const InputRun run{read_handle(in, catalog), static_cast<Tick>(in.read(32)),
                       in.read_number_up_to(max_inputs - 1, input_count_order) + 1};
    if (in.failed() || run.count > run.newest || !catalog.types[type_of(run.actor)].table.input_step.input)
        return std::nullopt;
    return run;
}

void write_input(BitWriter& out, const TypeInfo& type, Row input, Row previous) {
    const bool differs = !std::ranges::equal(input, previous);
    out.write_bool(differs);
    for (std::size_t i = 0; differs && i < input.size(); ++i) {
        out.write_bool(input[i] != previous[i]);
        if (input[i] != previous[i]) write_change(out, input_lane(type, i), input[i], previous[i]);
    }
}

void read_input(BitReader& in, const TypeInfo& type, std::span<std::uint32_t> input) {
    if (!in.read_bool()) return;
    for (std::size_t i = 0; i < input.size(); ++i) {
        if (in.read_bool()) input[i] = read_change(in, input_lane(type, i), input[i]);
    }
}

void write_probe(BitWriter& out, const Probe& probe) {
    out.write(probe.tick, 32);
    out.write_number(probe.doubt_count);
    for (const Handle actor : std::span{probe.doubts}.first(probe.doubt_count)) write_handle(out, actor);
}

std::optional<Probe> read_probe(BitReader& in, const Catalog& catalog) {
    Probe probe{static_cast<Tick>(in.read(32)), in.read_number_up_to(Probe::max_doubts)};
    for (Handle& actor : std::span{probe.doubts}.first(probe.doubt_count)) actor = read_handle(in, catalog);
    return in.finished() ? std::optional{probe} : std::nullopt;
}

void write_receipt(BitWriter& out, const Receipt& receipt, Tick now) {
    out.write_bool(receipt.arrival.has_value());
    if (receipt.arrival) {
        write_signed(out, static_cast<std::int32_t>(receipt.arrival->tick - now));
        write_signed(out, receipt.arrival->slack);
    }
    out.write_number(now - receipt.settled);
    out.write_number(receipt.confirmations);
}

std::optional<Receipt> read_receipt(BitReader& in, Tick now) {
    Receipt receipt;
    if (in.read_bool()) receipt.arrival = {now + read_signed(in), static_cast<std::int32_t>(read_signed(in))};
    receipt.settled = now - in.read_number_up_to(now);
    receipt.confirmations = static_cast<std::uint16_t>(in.read_number_up_to(0xffff));
    return in.finished() ? std::optional{receipt} : std::nullopt;
}

}  // namespace throng::detail
