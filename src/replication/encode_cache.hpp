#pragma once

#include "replication/block_format.hpp"
#include "replication/row_coder.hpp"
#include "snapshot/snapshot.hpp"

namespace throng::detail {

/// Turns blocks into bytes, doing each piece of work once a tick: a page is coded once for each basis, and so
/// is a row of a view. What it gives depends only on the snapshot, so each thread can have its own.
class EncodeCache {
public:
    explicit EncodeCache(const Snapshot& snapshot);
    EncodeCache(const EncodeCache&) = delete;
    EncodeCache& operator=(const EncodeCache&) = delete;

    /// Forgets the last tick's codes.
    void begin_tick();

    /// The bytes last until the next call.
    Bytes page(std::uint32_t id, const Basis& basis);
    Bytes view_block(const ViewList& view, std::uint32_t number, const Basis& basis);

private:
    /// The coders of one layout. Clients differ only in their round trips and losses, so few are needed.
    struct Coders {
        std::vector<RowCoder> all;
        std::vector<Basis> in_use;
        std::vector<std::vector<RowCode>> tables;
        std::size_t tables_in_use = 0;
        std::size_t reserved_rows = 0;
    };

    struct CodedPage {
        Basis basis;
        ByteArena::Run bytes;
        std::uint32_t id;
        /// The same page's previous one, counted from 1.
        std::uint32_t previous;
    };

    void reserve(Coders& coders, const History& history);
    bool is_viewed(const History& history) const;
    static void reserve_tables(Coders& coders);
    RowCoder& coder(const History& history, const Basis& basis);
    void expect(RowCoder& coder, std::size_t rows);
    RowCoder& page_coder(const PageRef& page, const Basis& basis);
    ByteArena::Run code_page(const PageRef& page, const Basis& basis);

    const Snapshot& snapshot_;
    ByteArena long_codes_;
    std::vector<Coders> coders_;
    RowCoder for_one_block_{long_codes_};
    std::vector<std::byte> view_bytes_;

    std::vector<RowCode> page_table_;
    ByteArena page_bytes_;
    std::vector<CodedPage> coded_pages_;
    /// By page: its latest in `coded_pages_`, counted from 1.
    std::vector<std::uint32_t> latest_coded_;
};

}  // namespace throng::detail
