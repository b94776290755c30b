#pragma once

#include "timeline/sections.hpp"
#include "world/control.hpp"

namespace throng::detail {

/// The inputs that a client has made for one actor, to be sent until they are of no use, and to be replayed.
class InputLog {
public:
    InputLog(Handle actor, const TypeInfo& type, Duration tick_length);

    Handle actor() const { return actor_; }
    const TypeInfo& type() const { return *type_; }

    /// Takes those of the controls that are for this actor. Without any, it is steered no further than `now`.
    void set_controls(std::span<const Control> all, Tick now);
    /// Null if the client does not steer the actor in that tick.
    const Control* control_at(Tick tick) const;
    bool ends_by(Tick tick) const { return controls_.back().ends_by(tick); }

    void add(Tick tick, Row input);
    /// What the server runs in a tick if all that was sent arrives; nothing if it runs no step, as far as is
    /// known.
    std::optional<Row> recall(Tick tick);

    /// A section with the inputs that the server may still want; empty if there are none.
    Bytes write(Tick now, std::span<std::byte> buffer);
    Tick newest() const { return newest_; }
    void acknowledge(Tick newest) { acknowledged_ = std::max(acknowledged_, newest); }

private:
    std::uint32_t count_to_send(Tick now) const;

    Handle actor_;
    const TypeInfo* type_;
    Duration tick_length_;
    /// Never empty once they are set, and in the order of their ticks.
    std::vector<Control> controls_;
    InputRing ring_;
    Tick first_ = 0;
    Tick newest_ = 0;
    Tick sent_ = 0;
    Tick acknowledged_ = 0;
    std::vector<std::uint32_t> made_up_;
};

}  // namespace throng::detail
