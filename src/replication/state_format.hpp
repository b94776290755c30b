#pragma once

// The bytes of a `States` message: a tick, and for each actor a head, a full row, the payloads of its events,
// and the changes of the lists and maps that are open in that row. docs/protocol.md gives the bits.

#include "world/call_coding.hpp"

namespace throng::detail {

struct StateHead {
    /// The client's copy gains authority.
    struct TearOff {
        /// It is meant for all who may hold it, and not just for those who do.
        bool temporary = false;
        Duration life_span{};
        /// The actor whose child it is, if that is torn off too.
        Handle parent;
    };

    Handle actor;
    bool owned = false;
    Detail detail = Detail::foreground;
    /// A call follows, so the client must make the actor even if it knows that it is gone.
    bool urgent = false;
    std::optional<TearOff> tear_off;
};

/// A client refuses more than this for one `States`.
inline constexpr std::size_t max_states_size = 16U << 20;

inline void write_state_head(BitWriter& out, const StateHead& head) {
    write_handle(out, head.actor);
    out.write_bool(head.owned);
    out.write(static_cast<unsigned>(head.detail), 2);
    out.write_bool(head.urgent);
    out.write_bool(head.tear_off.has_value());
    if (!head.tear_off) return;
    out.write_bool(head.tear_off->temporary);
    const std::int64_t milliseconds =
        std::chrono::ceil<std::chrono::milliseconds>(head.tear_off->life_span).count();
    out.write_number(static_cast<std::uint64_t>(std::min<std::int64_t>(milliseconds, ~0U)));
    out.write_bool(static_cast<bool>(head.tear_off->parent));
    if (head.tear_off->parent) write_handle(out, head.tear_off->parent);
}

inline StateHead read_state_head(BitReader& in, const Catalog& catalog) {
    StateHead head{read_handle(in, catalog), in.read_bool(), static_cast<Detail>(in.read(2)), in.read_bool()};
    if (!in.read_bool()) return head;
    head.tear_off = {in.read_bool(), std::chrono::milliseconds{in.read_number_up_to(~0U)},
                     in.read_bool() ? read_handle(in, catalog) : Handle{}};
    return head;
}

}  // namespace throng::detail
