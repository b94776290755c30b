#include "snapshot/history.hpp"

#include "base/hot.hpp"
#include "wire/subset.hpp"
#include "world/row_encoding.hpp"

namespace throng::detail {
namespace {

/// One lane of all the rows of a page.
struct LaneColumn {
    std::uint32_t* __restrict now;
    const std::uint32_t* __restrict before;
    Tick* __restrict changed_at;
};

/// Copies a lane out of the rows. True if a value was above `max`, and was clamped.
bool gather_lane(std::uint32_t* __restrict column, std::uint32_t* __restrict first, std::size_t width,
                 std::size_t count, std::uint32_t max) {
    std::uint32_t greatest = 0;
    for (std::size_t i = 0; i < count; ++i) greatest = std::max(greatest, column[i] = first[i * width]);
    if (greatest <= max) return false;
    for (std::size_t i = 0; i < count; ++i) first[i * width] = column[i] = std::min(column[i], max);
    return true;
}

void stamp_lane(LaneColumn lane, Tick* __restrict row_changed_at, std::size_t count, Tick tick) {
    for (std::size_t i = 0; i < count; ++i) {
        const Tick stamp = lane.now[i] != lane.before[i] ? tick : 0;
        lane.changed_at[i] = std::max(lane.changed_at[i], stamp);
        row_changed_at[i] = std::max(row_changed_at[i], stamp);
    }
}

/// Only a codec can write more than a lane holds, so this is never asked of a gate or the head.
std::uint32_t field_of(const Layout& layout, std::uint32_t lane) {
    return std::prev(std::ranges::upper_bound(layout.fields, lane, {}, &FieldSpan::first))->index;
}

}  // namespace

void History::begin_capture(Tick tick) {
    pages_with_news_.clear();
    std::erase_if(recent_pages_,
                  [&](std::uint32_t page) { return tick - page_changed_at(page) > max_baseline_age; });
    const std::size_t rows = pool_->places();
    if (rows <= lives_.size()) return;
    shown_.resize(options_.paged ? rows : 0, never_lived);
    shown_at_.resize(shown_.size());
    lives_.resize(rows, never_lived);
    life_changed_at_.resize(rows);
    changed_at_.resize(rows);
    newest_.resize(rows * layout_->width());
    const std::size_t page_lanes = layout_->page_rows * layout_->width();
    while (first_row(page_count()) < rows)
        pages_.push_back({{page_lanes, options_.depth}, std::vector<Tick>(page_lanes)});
    recent_pages_.reserve(pages_.capacity());
    pages_with_news_.reserve(pages_.capacity());
}

void History::note_lives(std::span<const Life> lives, std::uint32_t first, Tick tick) {
    if (std::ranges::equal(lives, std::span{lives_}.subspan(first, lives.size()))) return;
    for (std::uint32_t row = first; row < first + lives.size(); ++row) {
        if (lives[row - first] == lives_[row]) continue;
        if (is_alive(lives_[row])) last_death_ = tick;
        lives_[row] = lives[row - first];
        life_changed_at_[row] = changed_at_[row] = tick;
    }
}

THRONG_HOT void History::draft_frame(std::uint32_t page_number, Tick tick, std::vector<bool>& adjusted) {
    Page& page = pages_[page_number];
    const std::uint32_t first = first_row(page_number);
    const std::size_t count = rows_in(page_number);
    const std::size_t width = layout_->width();
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        const std::size_t at = std::size_t{lane} * layout_->page_rows;
        const LaneColumn column{page.frames.draft() + at, page.frames.newest() + at,
                                &page.lane_changed_at[at]};
        if (gather_lane(column.now, &newest_[first * width + lane], width, count, layout_->lanes[lane].max))
            adjusted[field_of(*layout_, lane)] = true;
        // To the frames, a lane that is only ever sent in whole rows is always 0.
        std::fill(column.now + (layout_->is_initial[lane] ? 0 : count), column.now + layout_->page_rows, 0);
        stamp_lane(column, &changed_at_[first], count, tick);
    }
}

void History::note_shown(std::uint32_t page_number, Tick tick) {
    Page& page = pages_[page_number];
    const std::uint32_t first = first_row(page_number);
    const std::span<const Life> shown = pool_->exposures.shown().subspan(first, rows_in(page_number));
    bool news = !std::ranges::equal(shown, std::span{shown_}.subspan(first, shown.size()));
    for (std::uint32_t i = 0; news && i < shown.size(); ++i) {
        if (std::exchange(shown_[first + i], shown[i]) == shown[i]) continue;
        shown_at_[first + i] = tick;
        // Each new slot of a block comes as an entry, even one that tells nothing.
        for (; page.rows_shown <= i; ++page.rows_shown) shown_at_[first + page.rows_shown] = tick;
    }
    for (std::uint32_t row = first; !news && row < first + page.rows_shown; ++row)
        news = changed_at_[row] == tick && is_alive(shown_[row]);
    // One more frame tells a client that all has come to rest, which it could else not tell from a loss.
    if (std::exchange(page.restless, news && layout_->is_timed) || news)
        pages_with_news_.push_back(page_number);
}

void History::capture(Tick tick, const BitSet& due, std::vector<bool>& adjusted) {
    all_captured_at_ = tick;
    for (std::uint32_t row = due.next(0); row < row_count(); row = due.next(first_row(page_of(row) + 1))) {
        encode_page(page_of(row), due, adjusted);
        compare_page(page_of(row), tick, adjusted);
    }
}

void History::capture_late(std::uint32_t page, Tick tick, const BitSet& overdue, const History& on_time,
                           std::vector<bool>& adjusted) {
    const std::uint32_t first = first_row(page);
    const std::uint32_t last = first + rows_in(page) - 1;
    pages_[page].captured_at = tick;
    if (!overdue.any_in(first, last)) return;
    const BitSet& regular = pool_->schedule.regular();
    encode_page(page, regular, adjusted);
    for (std::uint32_t row = first; row <= last; ++row) {
        if (overdue.contains(row) && !regular.contains(row) && is_alive(pool_->lives()[row]))
            std::ranges::copy(on_time.newest(row), newest_.data() + row * layout_->width());
    }
    compare_page(page, tick, adjusted);
}

void History::encode_page(std::uint32_t page, const BitSet& rows, std::vector<bool>& adjusted) {
    const std::uint32_t first = first_row(page);
    std::span<void* const> objects = pool_->objects(first, rows_in(page));
    std::array<void*, Subset::max_universe> chosen;  // NOLINT(*-member-init): written before it is read
    if (!rows.has_all_in(first, first + rows_in(page) - 1)) {
        for (std::uint32_t i = 0; i < objects.size(); ++i)
            chosen[i] = rows.contains(first + i) ? objects[i] : nullptr;
        objects = std::span{chosen}.first(objects.size());
    }
    encode_rows(*layout_, *pool_, {first, objects}, newest_.data() + first * layout_->width(), adjusted);
}

void History::compare_page(std::uint32_t page, Tick tick, std::vector<bool>& adjusted) {
    const std::uint32_t first = first_row(page);
    note_lives(pool_->lives().subspan(first, rows_in(page)), first, tick);
    draft_frame(page, tick, adjusted);
    if (options_.paged) note_shown(page, tick);

    const auto stamps = std::span{changed_at_}.subspan(first, rows_in(page));
    if (std::ranges::find(stamps, tick) == stamps.end()) return;
    pages_[page].frames.push(tick);
    last_change_ = tick;
    const auto position = std::ranges::lower_bound(recent_pages_, page);
    if (position == recent_pages_.end() || *position != page) recent_pages_.insert(position, page);
}

}  // namespace throng::detail
