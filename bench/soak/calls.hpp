#pragma once

#include <optional>
#include <throng/world/ids.hpp>

namespace throng::bench::soak {

/// The calls that every type has.
enum class Rpc : std::uint8_t {
    tell,
    whisper,
    announce,
    shout,
    flash,
    glow,
    request,
    query,
    nudge,
    limited,
    malformed  ///< Its argument is never valid.
};

enum class Way : std::uint8_t { to_owner, multicast, to_server };

struct RpcPlan {
    const char* name;
    Way way;
    bool reliable;
    /// As declared.
    std::optional<Tier> reach;

    /// As documented.
    Tier farthest() const {
        return reach.value_or(reliable || way != Way::multicast ? Tier::background : Tier::foreground);
    }
};

inline constexpr std::array<RpcPlan, 11> rpc_plans{{{"tell", Way::to_owner, true},
                                                    {"whisper", Way::to_owner, false},
                                                    {"announce", Way::multicast, true},
                                                    {"shout", Way::multicast, true, Tier::midground},
                                                    {"flash", Way::multicast, false},
                                                    {"glow", Way::multicast, false, Tier::background},
                                                    {"request", Way::to_server, true},
                                                    {"query", Way::to_server, true},
                                                    {"nudge", Way::to_server, false},
                                                    {"limited", Way::to_server, true},
                                                    {"malformed", Way::to_server, true}}};

constexpr const RpcPlan& plan_of(Rpc rpc) {
    return rpc_plans[static_cast<std::size_t>(rpc)];
}

inline constexpr double limited_per_second = 2;

/// The arguments of every call.
struct Note {
    /// Its place among all calls of the seed.
    std::uint32_t number = 0;
    Handle about;
    /// A canary, which only those who are to run the call may be sent.
    std::uint64_t secret = 0;
};

/// What `query` returns.
constexpr std::uint32_t answer_to(std::uint32_t number) {
    return number * 7 + 1;
}

}  // namespace throng::bench::soak
