#pragma once

#include "world/type_table.hpp"

#include "wire/row.hpp"

namespace throng::detail {

struct TypeInfo;

/// Which fields of a type a viewer gets, and how precisely; from the most to the least.
enum class Detail : std::uint8_t { owner, foreground, midground, background };
inline constexpr std::uint32_t detail_count = 4;

constexpr Tier tier_of(Detail detail) {
    return detail == Detail::owner ? Tier::foreground : static_cast<Tier>(static_cast<int>(detail) - 1);
}

inline bool is_for_owner(const FieldTable& field) {
    return field.conditions.owner_only || field.conditions.autonomous_only;
}

inline bool is_collection_field(const FieldTable& field) {
    return field.collection.max_items != 0;
}

inline bool carries(Detail detail, const FieldTable& field) {
    return field.tiers[static_cast<std::size_t>(tier_of(detail))].codec != nullptr &&
           (!is_for_owner(field) || detail == Detail::owner);
}

/// A bit for each condition of a type that holds for some viewers and not for others. A viewer gets a field
/// only if it is in all of the field's audiences.
using Audiences = std::uint32_t;
inline constexpr Audiences not_the_owner = 1;
inline constexpr Audiences not_autonomous = 2;
/// Only an owner can be outside these.
inline constexpr Audiences owner_audiences = not_the_owner | not_autonomous;
inline constexpr Audiences first_named_audience = 4;
inline constexpr std::size_t max_named_audiences = 30;

/// Where one field lies in a row. A list or a map has one lane there, its revision.
struct FieldSpan {
    const FieldTable* field;
    const CodingTable* coding;
    std::uint32_t index;  ///< In the type's list of fields.
    std::uint32_t first;
    std::uint32_t width;
    /// The lane before its first is a gate. While a condition fails, that and all its lanes are 0.
    bool gated = false;
    /// It is an event, and its payloads travel beside the rows of this layout.
    bool has_payloads = false;
    /// Then its place among the type's events.
    std::uint32_t event = 0;

    bool is_collection() const { return is_collection_field(*field); }
    bool is_open_in(Row row) const { return !gated || row[first - 1] != 0; }
};

/// The last lane of every row. A layout keeps as many of its bits as it needs.
struct Mark {
    static constexpr std::uint32_t cut_count = 8;
    static constexpr Tick max_period = 64;
    /// The greatest lane without what follows `grouped`, without the period, and with all.
    static constexpr std::uint32_t max_plain = 7;
    static constexpr std::uint32_t max_with_cuts = 8 * cut_count - 1;
    static constexpr std::uint32_t max_whole = 8 * cut_count * max_period - 1;

    /// The remote role.
    Role role = Role::none;
    /// It is in an atomic group, so a client takes its values only from the reliable stream.
    bool grouped = false;
    std::uint8_t cuts = 0;
    /// Ticks between two captures.
    Tick period = 1;

    std::uint16_t lane() const {
        return static_cast<std::uint16_t>(static_cast<unsigned>(role) | (grouped ? 4U : 0U) |
                                          8 * (cuts + cut_count * (std::min(period, max_period) - 1)));
    }
    static Mark of(Row row) {
        const std::uint32_t lane = row.back();
        return {static_cast<Role>(lane & 3), (lane & 4) != 0, static_cast<std::uint8_t>(lane / 8 % cut_count),
                lane / 8 / cut_count + 1};
    }
};

/// The lanes of a type at one level of detail: its fields, then its links if it has them, and its mark.
struct Layout {
    std::uint32_t type = 0;
    Detail detail = Detail::foreground;
    std::vector<Lane> lanes;
    std::vector<std::uint8_t> bits;  ///< The width of each lane.
    /// Every lane is plain and always present, so a full row is just its values at their widths.
    bool is_flat = true;
    /// Some field is interpolated or predicted, so it matters when each value was true.
    bool is_timed = false;
    std::vector<FieldSpan> fields;
    /// Those of the fields that are lists or maps.
    std::vector<FieldSpan> collections;
    /// Those that are events whose payloads travel beside this layout's rows, and the most bits and lanes
    /// that those of one row can have.
    std::vector<FieldSpan> events;
    std::size_t payload_bits = 0;
    std::size_t payload_lanes = 0;
    /// The first lane after the fields.
    std::uint32_t head = 0;
    /// By lane, and all together: the audiences that a viewer of this layout may be outside of.
    std::vector<Audiences> lane_audiences;
    Audiences audiences = 0;
    /// The lanes of `initial_only` fields, which are sent in whole rows and never as changes.
    std::vector<bool> is_initial;
    /// How many actors a page, and a block of a view, hold: as many as usually fit in a packet in full.
    std::uint32_t page_rows = 1;
    std::uint32_t view_rows = 1;

    std::size_t width() const { return lanes.size(); }
    bool has_links() const { return head + 1 != width(); }
    /// A dense number for each layout of a schema.
    std::uint32_t id() const { return type * detail_count + static_cast<std::uint32_t>(detail); }
};

/// The type's `fields` must be complete.
Layout make_layout(const TypeInfo& type, Detail detail);

/// A row as a viewer gets it who is outside some audiences. It points into `row` or into `scratch`.
Row censor(const Layout& layout, Row row, Audiences outside, std::vector<std::uint32_t>& scratch);

}  // namespace throng::detail
