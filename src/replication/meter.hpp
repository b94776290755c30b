#pragma once

#include <throng/replication/profile.hpp>

#include "world/call_coding.hpp"

namespace throng::detail {

/// Fills a client's `Profile`. Those who read ask `if_on` once for a block, a message or a call.
class Meter {
public:
    explicit Meter(const Catalog& catalog) : catalog_(catalog) {}

    void set_on(bool on);
    Meter* if_on() { return profile_.types.empty() ? nullptr : this; }
    const Profile& profile() const { return profile_; }

    /// All of a block or a state, of which the others count parts.
    void add_to_type(std::uint32_t type, std::size_t bits) { profile_.types[type].bits += bits; }
    void add_to_field(std::uint32_t type, std::uint32_t field, std::size_t bits) {
        profile_.types[type].fields[field].bits += bits;
    }
    void add_to_lane(const Layout& layout, std::uint32_t lane, std::size_t bits);
    /// For a row that came in full.
    void add_row(const Layout& layout, Row row);
    void add_call(Bytes call);

private:
    const Catalog& catalog_;
    Profile profile_;
};

}  // namespace throng::detail
