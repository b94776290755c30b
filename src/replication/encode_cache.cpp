#include "replication/encode_cache.hpp"

#include "wire/subset.hpp"

namespace throng::detail {
namespace {

/// So many bases of a layout keep their plan through a tick, and some of them their rows' codes too.
constexpr std::size_t planned_bases = 64;
constexpr std::size_t tabulated_bases = 24;

/// About how many actors have lately entered a block that any have.
constexpr std::size_t usual_entries = 4;

constexpr Basis whole_rows{.mode = Basis::Mode::whole};

/// Enough for most games, so that a burst of losses does not make a tick allocate.
constexpr std::size_t initial_arena_bytes = 256 << 10;
constexpr std::size_t initial_coded_pages = 1024;

Slot page_slot(const History& history, std::uint32_t row) {
    const Life shown = history.shown(row);
    if (shown == never_lived) return {Slot::vacant, history.shown_at(row)};
    return {row | (is_alive(shown) ? 0 : Slot::vacant | Slot::died), history.shown_at(row)};
}

}  // namespace

EncodeCache::EncodeCache(const Snapshot& snapshot)
    : snapshot_(snapshot),
      long_codes_(initial_arena_bytes),
      coders_(snapshot.histories().size()),
      page_bytes_(initial_arena_bytes) {
    std::size_t largest = 0;
    for (const History& history : snapshot.histories())
        largest = std::max(largest, max_block_size(history.layout()));
    view_bytes_.resize(largest);
    page_table_.reserve(Subset::max_universe + 1);
    coded_pages_.reserve(initial_coded_pages);
}

void EncodeCache::begin_tick() {
    long_codes_.clear();
    page_bytes_.clear();
    for (const CodedPage& coded : coded_pages_) latest_coded_[coded.id] = 0;
    coded_pages_.clear();
    latest_coded_.resize(snapshot_.pages().size());
    for (const History& history : snapshot_.histories()) {
        Coders& coders = coders_[history.id()];
        coders.in_use.clear();
        coders.tables_in_use = 0;
        if (history.row_count() > coders.reserved_rows) reserve(coders, history);
        if (coders.tables.empty() && is_viewed(history)) reserve_tables(coders);
    }
}

void EncodeCache::reserve(Coders& coders, const History& history) {
    const Layout& layout = history.layout();
    coders.reserved_rows = std::size_t{history.row_count()} * 5 / 4;
    coders.all.resize(planned_bases + 1, RowCoder{long_codes_});
    coders.in_use.reserve(planned_bases);
    for (RowCoder& each : coders.all) each.reserve(coders.reserved_rows / layout.page_rows + 1);
    if (!coders.tables.empty()) reserve_tables(coders);
}

/// Whether many views may share its codes. An owner's are patches, which none do.
bool EncodeCache::is_viewed(const History& history) const {
    const Pool& pool = history.pool();
    const bool is_ranked = pool.type().tiered && history.layout().detail != Detail::background;
    return history.row_count() > 0 && &history == &snapshot_.history(history.layout()) &&
           history.layout().detail != Detail::owner && (is_ranked || pool.exposures.ever_listed());
}

void EncodeCache::reserve_tables(Coders& coders) {
    coders.tables.resize(tabulated_bases);
    for (std::vector<RowCode>& table : coders.tables) table.reserve(coders.reserved_rows + 1);
}

void EncodeCache::expect(RowCoder& coder, std::size_t rows) {
    if (!coder.wants_table_for(rows)) return;
    Coders& coders = coders_[coder.history().id()];
    if (coders.tables_in_use < coders.tables.size() && &coder != &coders.all.back())
        coder.tabulate(coders.tables[coders.tables_in_use++], 0, coder.history().page_count());
}

RowCoder& EncodeCache::coder(const History& history, const Basis& basis) {
    Coders& coders = coders_[history.id()];
    // A patch has no plan, and its rows are seldom shared.
    const std::size_t index =
        basis.mode == Basis::Mode::patch
            ? planned_bases
            : static_cast<std::size_t>(std::ranges::find(coders.in_use, basis) - coders.in_use.begin());
    if (index < coders.in_use.size()) return coders.all[index];
    // The last coder is started afresh for each basis that finds no room.
    if (index < planned_bases) coders.in_use.push_back(basis);
    coders.all[index].begin(history, basis, history.recent_pages());
    return coders.all[index];
}

/// Each background page is captured at ticks of its own, so it cannot share a plan with the others.
RowCoder& EncodeCache::page_coder(const PageRef& page, const Basis& basis) {
    if (page.history->layout().detail != Detail::background) return coder(*page.history, basis);
    RowCoder& spare = coders_[page.history->id()].all.back();
    spare.begin(*page.history, basis, {&page.number, 1});
    return spare;
}

Bytes EncodeCache::view_block(const ViewList& view, std::uint32_t number, const Basis& basis) {
    const ViewBlock& block = view.block(number);
    const BlockHead head{block.band, &block.history->layout(), number, block.size, basis};
    // Asked for first, so that it always finds room.
    RowCoder& entries = coder(*block.history, whole_rows);
    RowCoder& shared = coder(*block.history, basis);
    shared.is_blind() ? for_one_block_.begin_for(view.slots(number), shared) : expect(shared, block.size);
    const RowCoder& changes = shared.is_blind() ? for_one_block_ : shared;
    if (block.changed_at > basis.oldest()) expect(entries, basis.oldest() == 0 ? block.size : usual_entries);
    return write_block(view_bytes_, head, snapshot_.tick(), view.slots(number),
                       {changes, entries, view.outside(number)});
}

Bytes EncodeCache::page(std::uint32_t id, const Basis& basis) {
    for (std::uint32_t at = latest_coded_[id]; at != 0; at = coded_pages_[at - 1].previous) {
        if (coded_pages_[at - 1].basis == basis) return page_bytes_[coded_pages_[at - 1].bytes];
    }
    coded_pages_.push_back({basis, code_page(snapshot_.pages()[id], basis), id, latest_coded_[id]});
    latest_coded_[id] = static_cast<std::uint32_t>(coded_pages_.size());
    return page_bytes_[coded_pages_.back().bytes];
}

ByteArena::Run EncodeCache::code_page(const PageRef& page, const Basis& basis) {
    const History& history = *page.history;
    const BlockHead head{Band::page, &history.layout(), page.number, history.rows_shown_in(page.number),
                         basis};
    std::array<Slot, Subset::max_universe> slots;
    for (std::uint32_t i = 0; i < head.slot_count; ++i)
        slots[i] = page_slot(history, history.first_row(page.number) + i);
    RowCoder& entries = coder(history, whole_rows);
    RowCoder& changes = page_coder(page, basis);
    // The far blocks of an untiered type have the same coder, and must not find this page's table there.
    const bool borrows_table = changes.table().size == 0;
    if (borrows_table) changes.tabulate(page_table_, page.number, page.number + 1);
    const Bytes bytes =
        write_block(page_bytes_.reserve(max_block_size(history.layout())), head, snapshot_.tick(),
                    std::span{slots}.first(head.slot_count), {changes, entries});
    if (borrows_table) changes.drop_table();
    return page_bytes_.commit(bytes.size());
}

}  // namespace throng::detail
