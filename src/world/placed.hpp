#pragma once

#include <throng/world/level.hpp>

#include <map>

#include "world/actor_store.hpp"

namespace throng::detail {

struct LevelAccess {
    static std::vector<Placement>& placements(Level& level) { return level.placements_; }
    static const std::vector<Placement>& placements(const Level& level) { return level.placements_; }
};

/// Handles that differ only in their rows, which follow each other.
struct HandleRun {
    Handle first;
    std::uint32_t count = 0;
};

/// The actors that the current level places, in an order that both sides agree on: by type, then by name.
class Placed {
public:
    struct Entry {
        Placement placement;
        const TypeInfo* type;
        Handle handle;
        /// On the server: where its row as the level has it starts.
        std::size_t first_lane = 0;
    };

    Placed() = default;
    /// The entries have no handles yet.
    Placed(const Catalog& catalog, const Level& level);

    const std::string& level() const { return level_; }
    /// Equal for levels that place the same.
    std::uint64_t fingerprint() const { return fingerprint_; }
    std::span<Entry> entries() { return entries_; }
    std::span<const Entry> entries() const { return entries_; }

    /// The entries' handles, which rise.
    std::vector<HandleRun> handles() const;
    /// False if they do not fit the entries.
    bool set_handles(std::span<const HandleRun> runs);

    /// Null if there is none.
    const Entry* find(Handle handle) const;
    const Entry* find(std::string_view name) const;

    std::vector<std::uint32_t> lanes;

private:
    std::string level_;
    std::uint64_t fingerprint_ = 0;
    std::vector<Entry> entries_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
};

}  // namespace throng::detail
