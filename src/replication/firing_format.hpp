#pragma once

// The payloads that go with a row: for each event that is open in it, how many follow, and then each as a
// full row, from the newest back. docs/protocol.md gives the bits.

#include "replication/held_firings.hpp"
#include "world/pool.hpp"

namespace throng::detail {

class Meter;

/// The payloads that one viewer is to get with a row.
struct DueFirings {
    const Pool& pool;
    const Layout& layout;
    std::uint32_t place;
    Row row;
    /// The audiences that the viewer is outside of.
    Audiences outside;
    /// As in `FiringLog::Lack`.
    Tick since;
    bool is_new;

    bool any() const;
    void write(BitWriter& out) const;

private:
    bool shows(const FieldSpan& span) const;
    const FiringLog& log_of(const FieldSpan& span) const;
};

/// The meter may be null.
void read_firings(BitReader& in, Handle actor, const Sample& sample, HeldFirings& held, Meter* meter);

}  // namespace throng::detail
