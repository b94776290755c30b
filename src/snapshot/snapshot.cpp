#include "snapshot/snapshot.hpp"

namespace throng::detail {
namespace {

/// Background pages are captured seldom, so a few versions reach back seconds.
constexpr std::uint32_t background_depth = 8;

}  // namespace

Snapshot::Snapshot(ActorStore& actors, SnapshotOptions options, Warn warn)
    : actors_(actors), options_(options), warn_(std::move(warn)) {
    const auto add = [this](Pool& pool, const Layout& layout, std::uint32_t depth, bool paged) {
        histories_.emplace_back(
            pool, layout, History::Options{static_cast<std::uint32_t>(histories_.size()), depth, paged});
    };
    for (Pool& pool : actors.pools()) {
        const TypeInfo& type = pool.type();
        for (const Layout& layout : type.layouts)
            add(pool, layout, max_baseline_age + 1, !type.tiered && layout.detail == Detail::foreground);
        types_.push_back({{}, std::vector<bool>(type.fields.size()), std::vector<bool>(type.fields.size())});
    }
    for (Pool& pool : actors.pools())
        add(pool, pool.type().layout(Detail::background), background_depth, true);
}

void Snapshot::capture(Tick tick, unsigned background_slowdown) {
    previous_tick_ = std::exchange(tick_, tick);
    background_slowdown_ = background_slowdown;
    captured_.clear();
    changed_.clear();
    for (Pool& pool : actors_.pools()) capture_type(pool);
}

void Snapshot::capture_type(Pool& pool) {
    const TypeInfo& type = pool.type();
    pool.schedule.begin_capture(tick_, previous_tick_);
    if (pool.contents.is_needed()) capture_contents(pool);
    const BitSet& due = pool.schedule.due();
    if (type.has_owner_fields) capture_for_owners(pool);
    capture_for_views(pool, Detail::foreground, due);
    if (!type.events.empty()) capture_firings(pool);
    if (type.tiered && options_.midground) capture_for_views(pool, Detail::midground, due);
    if (type.tiered && reaches_all(type)) capture_far(pool);
    if (is_paged(type)) type.tiered ? capture_background(pool) : note_untiered_pages(type);
    report_adjusted(type);
}

void Snapshot::capture_contents(Pool& pool) {
    pool.schedule.due().for_each([&](Pool::Place place) {
        if (is_alive(pool.lives()[place]))
            pool.contents.capture(place, pool.object(place), types_[pool.type().index].adjusted);
    });
}

void Snapshot::capture_for_owners(Pool& pool) {
    chosen_.clear();
    chosen_.grow(pool.places());
    pool.ever_owned.for_each([&](Pool::Place place) {
        if (pool.schedule.due().contains(place)) chosen_.insert(place);
    });
    capture_for_views(pool, Detail::owner, chosen_);
}

void Snapshot::capture_firings(Pool& pool) {
    const TypeInfo& type = pool.type();
    for (const FieldSpan& span : type.layout(Detail::owner).events) {
        const History& counts =
            history(type.layout(is_for_owner(*span.field) ? Detail::owner : Detail::foreground));
        const FieldSpan& there = *std::ranges::find(counts.layout().events, span.index, &FieldSpan::index);
        FiringLog& log = pool.contents.firings()[span.event];
        counts.for_each_change(there.first, tick_, [&](std::uint32_t row) {
            if (is_alive(pool.lives()[row]) && log.capture(row, pool.object(row), tick_))
                types_[type.index].adjusted[span.index] = true;
        });
    }
}

void Snapshot::capture_for_views(Pool& pool, Detail detail, const BitSet& due) {
    History& history = histories_[pool.type().layout(detail).id()];
    history.begin_capture(tick_);
    history.capture(tick_, due, types_[pool.type().index].adjusted);
}

/// Until some actor is listed, only the pages need this history, and only for slow and dormant actors.
void Snapshot::capture_far(Pool& pool) {
    const Schedule& schedule = pool.schedule;
    if (pool.exposures.ever_listed()) return capture_for_views(pool, Detail::background, schedule.due());
    if (schedule.only_regular_are_due()) return;
    chosen_.clear();
    chosen_.grow(pool.places());
    schedule.due().for_each([&](Pool::Place place) {
        if (!schedule.regular().contains(place) && is_alive(pool.lives()[place])) chosen_.insert(place);
    });
    if (chosen_.next(0) != BitSet::none) capture_for_views(pool, Detail::background, chosen_);
}

/// Gives new pages their ids.
void Snapshot::list_pages(const TypeInfo& type) {
    std::vector<std::uint32_t>& ids = types_[type.index].page_ids;
    const History& history = page_history(type);
    while (ids.size() < history.page_count()) {
        pages_.push_back(
            {&history, static_cast<std::uint32_t>(ids.size()), type.tiered ? options_.background_period : 1});
        ids.push_back(static_cast<std::uint32_t>(pages_.size() - 1));
    }
    captured_.grow(pages_.size());
    changed_.grow(pages_.size());
    types_[type.index].shown_pages.grow(pages_.size());
}

void Snapshot::note_news(const TypeInfo& type) {
    TypeState& state = types_[type.index];
    for (const std::uint32_t page : page_history(type).pages_with_news()) {
        changed_.insert(state.page_ids[page]);
        state.shown_pages.insert(state.page_ids[page]);
    }
}

/// They have just been captured for the views.
void Snapshot::note_untiered_pages(const TypeInfo& type) {
    list_pages(type);
    note_news(type);
    captured_.insert_all(types_[type.index].shown_pages);
}

void Snapshot::capture_background(Pool& pool) {
    TypeState& state = types_[pool.type().index];
    History& history = histories_[page_history_id(pool.type())];
    const History& on_time = histories_[history.layout().id()];
    history.begin_capture(tick_);
    list_pages(pool.type());
    state.overdue.grow(pool.places());
    state.overdue.insert_all(pool.schedule.due());

    const std::span<const std::uint32_t> hurried = pool.schedule.hurried();
    for (std::uint32_t page = 0; page < history.page_count(); ++page) {
        const std::uint32_t id = state.page_ids[page];
        const std::uint32_t first = history.first_row(page);
        const std::uint32_t end = first + history.rows_in(page);
        const bool is_hurried =
            std::ranges::lower_bound(hurried, first) != std::ranges::lower_bound(hurried, end);
        if (!is_hurried && !has_new_turn(tick_, previous_tick_, background_period(), id)) continue;
        history.capture_late(page, tick_, state.overdue, on_time, state.adjusted);
        for (std::uint32_t row = first; row < end; ++row) state.overdue.erase(row);
        if (history.rows_shown_in(page) > 0) captured_.insert(id);
    }
    note_news(pool.type());
}

void Snapshot::report_adjusted(const TypeInfo& type) {
    TypeState& state = types_[type.index];
    for (std::size_t field = 0; field < state.adjusted.size(); ++field) {
        if (!state.adjusted[field] || state.warned[field]) continue;
        state.warned[field] = true;
        warn_(type, type.table.fields[field]);
    }
}

}  // namespace throng::detail
