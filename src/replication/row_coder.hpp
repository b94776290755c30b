#pragma once

#include "interest/view_list.hpp"
#include "replication/plan.hpp"
#include "replication/row_code.hpp"
#include "snapshot/history.hpp"

namespace throng::detail {

/// Codes the rows of one history against one basis. The codes depend on nothing else, so all who have that
/// basis can share them.
class RowCoder {
public:
    /// Codes of `size` rows from `first_row` on, and after them an unknown one that stands for all other
    /// rows.
    struct Table {
        static constexpr RowCode no_code = RowCode::unknown();

        const RowCode* codes = &no_code;
        std::uint32_t first_row = 0;
        std::uint32_t size = 0;

        const RowCode& operator[](std::uint32_t row) const { return codes[std::min(row - first_row, size)]; }
    };

    explicit RowCoder(ByteArena& long_codes) : long_codes_(&long_codes) {}

    /// Makes room, so that nothing else allocates.
    void reserve(std::size_t pages) { own_pages_.resize(pages); }

    /// Fits a plan to the rows of some pages, in rising order. It can then code those, and all that have not
    /// changed since the basis.
    void begin(const History& history, const Basis& basis, std::span<const std::uint32_t> pages);

    /// Whether its plan had nothing to go by, as when all the rows that changed are secret.
    bool is_blind() const { return is_blind_; }
    /// Takes over from a blind coder for one block, with a plan that is fitted to that block's own rows.
    void begin_for(std::span<const Slot> slots, const RowCoder& blind);

    /// Says that so many codes are about to be asked for. True once that adds up to more than a table costs.
    bool wants_table_for(std::size_t rows) {
        return table_.size == 0 && (demand_ += rows) * rows_a_lone_code() >= history_->row_count();
    }
    /// Fills a table with the rows of some pages, and uses it until it is dropped.
    void tabulate(std::vector<RowCode>& table, std::uint32_t first_page, std::uint32_t end_page);
    void drop_table() { table_ = {}; }

    const History& history() const { return *history_; }
    const Basis& basis() const { return basis_; }
    const Plan& plan() const { return plan_; }
    /// The plan as it is sent.
    RowCode plan_code() const { return plan_code_; }
    const ByteArena& long_codes() const { return *long_codes_; }
    const Table& table() const { return table_; }

    /// Unless the basis is `whole`, the row's actor must have lived since its oldest tick.
    /// The lanes of the audiences that the viewer is outside of are left out. A plain code has none of those.
    RowCode code(std::uint32_t row, Audiences outside) const {
        return table_[row].known() && outside == 0 ? table_[row] : work_out(row, outside);
    }

private:
    /// Coding one row by itself costs about as much as coding so many together.
    std::size_t rows_a_lone_code() const { return basis_.mode == Basis::Mode::delta ? 48 : 8; }

    void choose_plan(std::span<const std::uint32_t> pages);
    bool has_moved(std::uint32_t row) const;
    void record_plan();
    RowVersions versions(std::uint32_t row) const;
    void tabulate_page(std::uint32_t page, std::span<RowCode> codes) const;

    RowCode work_out(std::uint32_t row, Audiences outside) const;
    RowCode delta_code(std::uint32_t row, Audiences outside) const;
    RowCode patch_code(std::uint32_t row, Audiences outside) const;
    RowCode whole_code(std::uint32_t row, Audiences outside) const;
    std::size_t max_code_size() const { return max_row_bytes(history_->layout().width() + 1); }

    ByteArena* long_codes_;
    const History* history_ = nullptr;
    Table table_;
    std::size_t demand_ = 0;
    RowCode plan_code_ = RowCode::unknown();
    Basis basis_;
    bool is_blind_ = false;
    /// By page; valid for those that `begin` was given.
    std::vector<RowVersions> own_pages_;
    const RowVersions* pages_ = nullptr;
    mutable std::vector<std::uint32_t> censored_;
    Plan plan_;
};

}  // namespace throng::detail
