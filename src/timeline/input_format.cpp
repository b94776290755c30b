#include "timeline/input_format.hpp"

namespace throng::detail {
namespace {

constexpr unsigned input_count_order = 2;

}  // namespace

void write_input_run(BitWriter& out, const InputRun& run) {
    write_handle(out, run.actor);
    out.write(run.newest, 32);
    out.write_number(run.count - 1, input_count_order);
}

std::optional<InputRun> read_input_run(BitReader& in, const Catalog& catalog) {
    const InputRun run{read_handle(in, catalog), static_cast<std::uint32_t>(in.read(32)),
                       in.read_number_up_to(max_inputs - 1, input_count_order) + 1};
    if (in.failed() || run.count > run.newest || !catalog.types[type_of(run.actor)].table.input_step.input)
        return std::nullopt;
    return run;
}

void write_input(BitWriter& out, std::span<const Lane> lanes, Row input, Row previous) {
    const bool differs = !std::ranges::equal(input, previous);
    out.write_bool(differs);
    for (std::size_t i = 0; differs && i < lanes.size(); ++i) {
        out.write_bool(input[i] != previous[i]);
        if (input[i] != previous[i]) write_value(out, lanes[i], input[i]);
    }
}

void read_input(BitReader& in, std::span<const Lane> lanes, std::span<std::uint32_t> input) {
    if (!in.read_bool()) return;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        if (in.read_bool()) input[i] = read_value(in, lanes[i]);
    }
}

}  // namespace throng::detail
