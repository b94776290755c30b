#pragma once

#include <functional>

#include "base/bit_set.hpp"
#include "snapshot/history.hpp"
#include "world/actor_store.hpp"

namespace throng::detail {

/// Whether a new turn has begun since `last`, for something that takes one every `period` ticks.
/// Different phases spread such work over the ticks.
constexpr bool has_new_turn(Tick now, Tick last, Tick period, std::uint32_t phase) {
    return now - last >= period || (now + phase) % period < now - last;
}

struct SnapshotOptions {
    bool midground = true;
    /// Ticks between two captures of a background page; 0 for no background.
    Tick background_period = 15;
};

/// A run of rows that every client gets in the same bytes.
struct PageRef {
    const History* history;
    std::uint32_t number;
    /// Ticks between two captures.
    Tick period;
};

/// The first stage of the data path: the world as lanes, captured once a tick for all viewers.
class Snapshot {
public:
    /// Told once of each field that had a value which could not be sent as it was.
    using Warn = std::function<void(const TypeInfo&, const FieldTable&)>;

    Snapshot(ActorStore& actors, SnapshotOptions options, Warn warn);

    /// A `background_slowdown` of n captures only every nth turn of each background page.
    void capture(Tick tick, unsigned background_slowdown);

    /// By field: set a flag to have the next capture warn of it.
    std::vector<bool>& adjusted(const TypeInfo& type) { return types_[type.index].adjusted; }

    Tick tick() const { return tick_; }
    /// Ticks since the last capture that were stepped and not captured.
    Tick skipped_ticks() const { return tick_ - previous_tick_ - 1; }
    /// As views get it: captured in every tick, if any view may need it.
    const History& history(const Layout& layout) const { return histories_[layout.id()]; }
    const History& page_history(const TypeInfo& type) const { return histories_[page_history_id(type)]; }
    std::span<const History> histories() const { return histories_; }

    /// Whether a type's farthest tier is sent, so that a client holds all of its actors that it may.
    bool reaches_all(const TypeInfo& type) const { return !type.tiered || options_.background_period != 0; }
    /// Whether that tier goes in pages, for the actors that are open.
    bool is_paged(const TypeInfo& type) const { return reaches_all(type) && !type.per_viewer; }

    /// Pages have dense ids, across all types.
    std::span<const PageRef> pages() const { return pages_; }
    /// The page of a row of a paged type.
    std::uint32_t page_id(const TypeInfo& type, std::uint32_t row) const {
        return types_[type.index].page_ids[page_history(type).page_of(row)];
    }
    /// Ticks between two captures of a background page, as slowed down now; 0 for no background.
    Tick background_period() const { return options_.background_period * background_slowdown_; }
    /// How long until a background page is next captured; 0 if it was in this tick.
    Tick ticks_until_capture(std::uint32_t id) const {
        return (background_period() - (tick_ + id) % background_period()) % background_period();
    }
    /// The pages that were captured in this tick, and those of them that changed.
    const BitSet& captured_pages() const { return captured_; }
    const BitSet& changed_pages() const { return changed_; }

private:
    struct TypeState {
        std::vector<std::uint32_t> page_ids;
        std::vector<bool> adjusted;
        std::vector<bool> warned;
        /// The rows that were due since their background page was last captured.
        BitSet overdue;
        /// By id. A page that has never shown anything is not sent, not even to a newcomer.
        BitSet shown_pages;
    };

    std::size_t page_history_id(const TypeInfo& type) const {
        return type.tiered ? types_.size() * detail_count + type.index : type.layout(Detail::foreground).id();
    }

    void capture_type(Pool& pool);
    void capture_contents(Pool& pool);
    void capture_for_owners(Pool& pool);
    void capture_firings(Pool& pool);
    void capture_for_views(Pool& pool, Detail detail, const BitSet& due);
    void capture_far(Pool& pool);
    void list_pages(const TypeInfo& type);
    void capture_background(Pool& pool);
    void note_news(const TypeInfo& type);
    void note_untiered_pages(const TypeInfo& type);
    void report_adjusted(const TypeInfo& type);

    ActorStore& actors_;
    SnapshotOptions options_;
    Warn warn_;
    Tick tick_ = 0;
    Tick previous_tick_ = 0;
    unsigned background_slowdown_ = 1;
    std::vector<History> histories_;
    std::vector<TypeState> types_;
    std::vector<PageRef> pages_;
    BitSet captured_;
    BitSet changed_;
    BitSet chosen_;
};

}  // namespace throng::detail
