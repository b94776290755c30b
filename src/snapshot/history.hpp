#pragma once

#include "snapshot/frame_ring.hpp"
#include "world/pool.hpp"

namespace throng::detail {

/// A baseline may be this many updates of its block old. Past that, values are sent in full.
inline constexpr Tick max_baseline_age = 63;

/// The quantised state of every actor of one type in one layout, now and for a short while back.
/// It is kept by page, so a page that does not change is not copied.
class History {
public:
    struct Options {
        /// Dense, among the histories of a snapshot.
        std::uint32_t id;
        /// How many changes back each page can be read.
        std::uint32_t depth;
        /// Its pages are sent as they are, so it keeps track of which rows they show.
        bool paged;
    };

    History(Pool& pool, const Layout& layout, Options options)
        : pool_(&pool), layout_(&layout), options_(options) {}

    std::uint32_t id() const { return options_.id; }
    const Pool& pool() const { return *pool_; }
    const Layout& layout() const { return *layout_; }
    std::uint32_t row_count() const { return static_cast<std::uint32_t>(lives_.size()); }
    std::uint32_t page_count() const { return static_cast<std::uint32_t>(pages_.size()); }
    std::uint32_t first_row(std::uint32_t page) const { return page * layout_->page_rows; }
    std::uint32_t rows_in(std::uint32_t page) const {
        return std::min(layout_->page_rows, row_count() - first_row(page));
    }
    std::uint32_t page_of(std::uint32_t row) const { return row / layout_->page_rows; }

    /// Makes room for the pool's places, and forgets which pages changed long ago.
    void begin_capture(Tick tick);

    /// Quantises the rows that are due, and compares them with their last capture, at no cost for a page with
    /// none. Sets a flag in `adjusted`, by field, for each that had a value which could not be sent as it
    /// was.
    void capture(Tick tick, const BitSet& due, std::vector<bool>& adjusted);
    /// The same for one page, some ticks after its rows were due. A slow or dormant actor may have been
    /// written since, so its row is copied from a history that took it on time.
    void capture_late(std::uint32_t page, Tick tick, const BitSet& overdue, const History& on_time,
                      std::vector<bool>& adjusted);

    Life life(std::uint32_t row) const { return lives_[row]; }
    bool holds(Handle actor) const {
        return row_of(actor) < row_count() && life(row_of(actor)) == life_of(actor.generation);
    }
    /// When the row's actor last came or went.
    Tick life_changed_at(std::uint32_t row) const { return life_changed_at_[row]; }
    /// When that happened, or any of its values changed.
    Tick changed_at(std::uint32_t row) const { return changed_at_[row]; }

    /// What the row's page says of it, as in `Exposures::shown`, and since when.
    Life shown(std::uint32_t row) const { return shown_[row]; }
    Tick shown_at(std::uint32_t row) const { return shown_at_[row]; }
    /// How many of a page's rows it takes to include all that were ever shown.
    std::uint32_t rows_shown_in(std::uint32_t page) const { return pages_[page].rows_shown; }
    /// The pages in which something that they show has changed in this tick.
    std::span<const std::uint32_t> pages_with_news() const { return pages_with_news_; }

    /// The pages that changed within the reach of a baseline, in rising order.
    std::span<const std::uint32_t> recent_pages() const { return recent_pages_; }

    Tick page_captured_at(std::uint32_t page) const {
        return std::max(pages_[page].captured_at, all_captured_at_);
    }
    Tick page_changed_at(std::uint32_t page) const { return pages_[page].frames.newest_tick(); }
    Tick last_change() const { return last_change_; }
    Tick last_death() const { return last_death_; }

    /// The earliest tick that a page can still be read as of.
    Tick page_reaches_to(std::uint32_t page) const { return pages_[page].frames.oldest_tick(); }

    /// A page as of a tick that it reaches: its first lane for all `page_rows` rows, then its second, and so
    /// on.
    const std::uint32_t* page_at(std::uint32_t page, Tick tick) const { return pages_[page].frames.at(tick); }

    Row newest(std::uint32_t row) const {
        return {newest_.data() + row * layout_->width(), layout_->width()};
    }
    Tick lane_changed_at(std::uint32_t row, std::uint32_t lane) const {
        return pages_[page_of(row)].lane_changed_at[lane * layout_->page_rows + row % layout_->page_rows];
    }
    /// Calls `visit(row)` for each row in which a lane, or the life, changed at the newest capture, which was
    /// at `tick`.
    template <class Visit>
    void for_each_change(std::uint32_t lane, Tick tick, Visit visit) const {
        for (const std::uint32_t page : recent_pages_) {
            if (page_changed_at(page) != tick) continue;
            const Tick* const stamps = &pages_[page].lane_changed_at[std::size_t{lane} * layout_->page_rows];
            for (std::uint32_t i = 0; i < rows_in(page); ++i) {
                if (stamps[i] == tick || life_changed_at_[first_row(page) + i] == tick)
                    visit(first_row(page) + i);
            }
        }
    }

private:
    struct Page {
        FrameRing frames;
        std::vector<Tick> lane_changed_at;
        Tick captured_at = 0;
        std::uint32_t rows_shown = 0;
        /// Its last capture had news, of values that clients follow through time.
        bool restless = false;
    };

    void encode_page(std::uint32_t page, const BitSet& rows, std::vector<bool>& adjusted);
    void compare_page(std::uint32_t page, Tick tick, std::vector<bool>& adjusted);
    void note_shown(std::uint32_t page, Tick tick);
    void note_lives(std::span<const Life> lives, std::uint32_t first, Tick tick);
    void draft_frame(std::uint32_t page, Tick tick, std::vector<bool>& adjusted);

    Pool* pool_;
    const Layout* layout_;
    Options options_;
    std::vector<std::uint32_t> recent_pages_;
    std::vector<Page> pages_;
    /// Row by row, as codecs write them.
    std::vector<std::uint32_t> newest_;
    std::vector<Life> lives_;
    std::vector<Tick> life_changed_at_;
    std::vector<Tick> changed_at_;
    std::vector<Life> shown_;
    std::vector<Tick> shown_at_;
    std::vector<std::uint32_t> pages_with_news_;
    Tick all_captured_at_ = 0;
    Tick last_change_ = 0;
    Tick last_death_ = 0;
};

}  // namespace throng::detail
