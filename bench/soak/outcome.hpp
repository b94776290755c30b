#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <throng/base/time.hpp>

namespace throng::bench::soak {

/// The promises of docs/guide.md, by their numbers there.
enum class Promise : std::uint8_t {
    convergence = 1,
    whole_updates = 2,
    complete_entry = 3,
    reliable_calls = 4,
    references = 5,
    secrecy = 6,
    validation = 7,
    /// Any rule of the race.
    timeline
};

struct Violation {
    Promise promise = Promise::convergence;
    Tick tick = 0;
    std::string particulars;
};

/// How often each thing happened. The names are literals.
using Tally = std::map<std::string_view, std::int64_t>;

/// What became of one seed.
struct Outcome {
    /// The first; a seed stops there.
    std::optional<Violation> violation;
    Tally tally;
    /// Equal for two runs that sent the same packets.
    std::uint64_t fingerprint = 0;
};

}  // namespace throng::bench::soak
