#include "bench/race/ledger.hpp"

#include <fmt/core.h>

namespace throng::bench::race {

void Ledger::fail(std::string particulars) {
    if (!outcome.violation) outcome.violation = {soak::Promise::timeline, tick, std::move(particulars)};
}

void Ledger::fail_input(std::uint32_t serial, std::string_view fault) {
    const Sampled& input = inputs.at(serial);
    fail(fmt::format("{} {} of client {} for tick {} of {} {}", input.fires ? "press" : "input", serial,
                     input.seat, input.made_for, name_of(input.runner), fault));
}

std::string name_of(Handle actor) {
    return fmt::format("actor {:#x}.{}", actor.index, actor.generation);
}

}  // namespace throng::bench::race
