#include "replication/row_coder.hpp"

#include "base/hot.hpp"
#include "replication/block_format.hpp"
#include "replication/page_coder.hpp"
#include "replication/row_changes.hpp"

namespace throng::detail {

void RowCoder::begin(const History& history, const Basis& basis, std::span<const std::uint32_t> pages) {
    history_ = &history;
    basis_ = basis;
    table_ = {};
    demand_ = 0;
    plan_.clear();
    plan_code_ = RowCode::unknown();
    pages_ = own_pages_.data();
    is_blind_ = false;
    if (basis.mode != Basis::Mode::delta) return;
    for (const std::uint32_t page : pages) {
        // A page that is younger than the basis has no row that is coded against it.
        const bool reaches = history.page_reaches_to(page) <= basis.oldest();
        const auto at = [&](Tick tick) { return reaches ? history.page_at(page, tick) : nullptr; };
        own_pages_[page] = {at(basis.frame), at(basis.newer), at(basis.oldest()), history.layout().page_rows};
    }
    if (!pages.empty()) choose_plan(pages);
    record_plan();
}

void RowCoder::begin_for(std::span<const Slot> slots, const RowCoder& blind) {
    // Fewer than a shared plan gets, since this is done for each viewer.
    constexpr std::size_t most_samples = 8;
    begin(blind.history(), {}, {});
    basis_ = blind.basis_;
    pages_ = blind.pages_;
    std::array<RowVersions, most_samples> samples;  // NOLINT(*-member-init): written before it is read
    std::size_t count = 0;
    for (std::size_t i = 0; i < slots.size() && count < samples.size(); ++i) {
        if (slots[i].occupied() && slots[i].since <= basis_.oldest() && has_moved(slots[i].entry))
            samples[count++] = versions(slots[i].entry);
    }
    fit_plan(plan_, history_->layout(), basis_, std::span{samples}.first(count));
    record_plan();
}

void RowCoder::record_plan() {
    plan_code_ = RowCode::record(*long_codes_, max_plan_size,
                                 [this](BitWriter& out) { write_plan(out, plan_, basis_); });
}

bool RowCoder::has_moved(std::uint32_t row) const {
    return history_->changed_at(row) > basis_.newer && is_alive(history_->life(row)) &&
           history_->life_changed_at(row) <= basis_.oldest() && pages_[history_->page_of(row)].now;
}

/// Samples the first changed row of each of some equal stretches of the pages' rows. Every viewer gets the
/// plan, so it must say nothing of a secret actor.
void RowCoder::choose_plan(std::span<const std::uint32_t> pages) {
    const std::uint32_t page_rows = history_->layout().page_rows;
    const std::size_t total = (pages.size() - 1) * page_rows + history_->rows_in(pages.back());
    std::array<RowVersions, max_plan_samples> samples;  // NOLINT(*-member-init): written before it is read
    std::size_t count = 0;
    for (std::size_t stretch = 0; stretch < samples.size(); ++stretch) {
        const auto end = static_cast<std::uint32_t>((stretch + 1) * total / samples.size());
        for (auto next = static_cast<std::uint32_t>(stretch * total / samples.size()); next < end; ++next) {
            const std::uint32_t page = pages[next / page_rows];
            const std::uint32_t row = page * page_rows + next % page_rows;
            if (!has_moved(row)) continue;
            if (history_->pool().exposures.public_since(row) > basis_.oldest()) continue;
            samples[count++] = versions(row);
            break;
        }
    }
    fit_plan(plan_, history_->layout(), basis_, std::span{samples}.first(count));
    is_blind_ = count == 0;
}

RowVersions RowCoder::versions(std::uint32_t row) const {
    const std::uint32_t page_rows = history_->layout().page_rows;
    const RowVersions& page = pages_[row / page_rows];
    const std::uint32_t slot = row % page_rows;
    return {page.now + slot, page.newer + slot, page.older + slot, page.stride};
}

/// The rows that need more are worked out now too, while their page is in the cache.
THRONG_HOT void RowCoder::tabulate_page(std::uint32_t page, std::span<RowCode> codes) const {
    const bool delta = basis_.mode == Basis::Mode::delta;
    if (delta && history_->page_changed_at(page) <= basis_.newer)
        return void(std::ranges::fill(codes, RowCode::idle()));
    if (delta && pages_[page].now) {
        code_page_rows(history_->layout(), plan_, pages_[page], codes);
    } else {
        std::ranges::fill(codes, RowCode::unknown());
        if (basis_.mode != Basis::Mode::whole) return;
    }
    const std::uint32_t first = history_->first_row(page);
    for (std::uint32_t i = 0; i < codes.size(); ++i) {
        if (codes[i].known() || !is_alive(history_->life(first + i))) continue;
        codes[i] = delta ? delta_code(first + i, 0) : whole_code(first + i, 0);
    }
}

void RowCoder::tabulate(std::vector<RowCode>& table, std::uint32_t first_page, std::uint32_t end_page) {
    const std::uint32_t first_row = history_->first_row(first_page);
    const std::uint32_t size = std::min(history_->first_row(end_page), history_->row_count()) - first_row;
    table.resize(size + 1);
    table.back() = RowCode::unknown();
    for (std::uint32_t page = first_page; page < end_page; ++page)
        tabulate_page(
            page, std::span{table}.subspan(history_->first_row(page) - first_row, history_->rows_in(page)));
    table_ = {table.data(), first_row, size};
}

RowCode RowCoder::delta_code(std::uint32_t row, Audiences outside) const {
    if (history_->changed_at(row) <= basis_.newer) return RowCode::idle();
    const Layout& layout = history_->layout();
    const VisibleLanes visible{layout, outside};
    const RowVersions lanes = versions(row);
    std::uint32_t changes = 0;
    for (std::uint32_t lane = 0; lane < layout.width(); ++lane)
        changes += lanes[lane].changed() && visible.has(lane) ? 1 : 0;
    if (changes == 0) return RowCode::idle();
    for (const DenseLane& dense : plan_.lanes()) changes -= lanes[dense.lane].changed() ? 1 : 0;
    const RowCode code = RowCode::record(*long_codes_, max_code_size(), [&](BitWriter& out) {
        write_dense_lanes(out, plan_, lanes);
        if (changes != 0) write_sparse_lanes(out, visible, plan_, lanes);
    });
    return changes != 0 ? code.with_list() : code;
}

RowCode RowCoder::patch_code(std::uint32_t row, Audiences outside) const {
    if (!changed_after(*history_, row, basis_.newer, outside)) return RowCode::idle();
    return RowCode::record(*long_codes_, max_code_size(), [&](BitWriter& out) {
        write_patched_lanes(out, *history_, row, basis_.newer, outside);
    });
}

RowCode RowCoder::whole_code(std::uint32_t row, Audiences outside) const {
    const Layout& layout = history_->layout();
    const Row values = censor(layout, history_->newest(row), outside, censored_);
    const auto write_flat = [&](BitWriter& out) {
        write_life(out, history_->life(row));
        for (std::size_t lane = 0; lane < values.size(); ++lane) out.write(values[lane], layout.bits[lane]);
    };
    if (layout.is_flat) return RowCode::record(*long_codes_, max_code_size(), write_flat);
    return RowCode::record(*long_codes_, max_code_size(), [&](BitWriter& out) {
        write_life(out, history_->life(row));
        write_row(out, layout.lanes, values);
    });
}

THRONG_HOT RowCode RowCoder::work_out(std::uint32_t row, Audiences outside) const {
    if (basis_.mode == Basis::Mode::delta) return delta_code(row, outside);
    return basis_.mode == Basis::Mode::patch ? patch_code(row, outside) : whole_code(row, outside);
}

}  // namespace throng::detail
