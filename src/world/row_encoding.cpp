#include "world/row_encoding.hpp"

#include "wire/subset.hpp"

namespace throng::detail {
namespace {

/// The conditions that are the same for all viewers.
bool is_open(const FieldConditions& conditions, void* object, Role role) {
    if (conditions.simulated_only && role < Role::simulated_proxy) return false;
    if (conditions.autonomous_only && role != Role::autonomous_proxy) return false;
    return !conditions.only_while || conditions.only_while(object);
}

bool encode_values(const FieldSpan& span, const Pool& pool, PlaceRun run, Column column) {
    if (!span.is_collection()) return span.coding->encode(span.coding->codec, run.objects, column);
    const std::uint32_t collection = pool.type().fields[span.index].collection;
    for (std::uint32_t i = 0; i < run.objects.size(); ++i) {
        if (run.objects[i])
            column.first[i * column.stride] = pool.contents.log(run.first + i, collection).items().revision;
    }
    return false;
}

bool encode_gated(const FieldSpan& span, const Pool& pool, PlaceRun run, Column column) {
    std::array<void*, Subset::max_universe> open{};
    for (std::uint32_t i = 0; i < run.objects.size(); ++i) {
        if (!run.objects[i]) continue;
        if (is_open(span.field->conditions, run.objects[i], pool.record(run.first + i).remote_role))
            open[i] = run.objects[i];
        std::uint32_t* const gate = column.first + i * column.stride - 1;
        std::fill_n(gate, span.width + 1, 0);
        *gate = open[i] ? 1 : 0;
    }
    return encode_values(span, pool, {run.first, std::span{open}.first(run.objects.size())}, column);
}

void encode_links(const ActorRecord& record, std::span<std::uint32_t> lanes) {
    LaneWriter out{lanes};
    for (const auto link : replicated_links) Codec<Handle>::encode(record.*link, out);
}

void encode_heads(const Layout& layout, const Pool& pool, PlaceRun run, std::uint32_t* lanes) {
    const std::size_t width = layout.width();
    const std::uint16_t* const marks = pool.exposures.marks().data() + run.first;
    const std::uint32_t kept_bits = layout.lanes.back().max;
    for (std::size_t i = 0; i < run.objects.size(); ++i) lanes[i * width + width - 1] = marks[i] & kept_bits;
    for (std::uint32_t i = 0; layout.has_links() && i < run.objects.size(); ++i) {
        if (run.objects[i])
            encode_links(pool.record(run.first + i),
                         std::span{lanes + i * width, width}.subspan(layout.head));
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): they are written through the columns
void encode_fields(const Layout& layout, const Pool& pool, PlaceRun run, std::uint32_t* lanes,
                   std::vector<bool>* adjusted) {
    for (const FieldSpan& span : layout.fields) {
        const Column column{lanes + span.first, span.width, layout.width()};
        const bool changed = (span.gated ? encode_gated : encode_values)(span, pool, run, column);
        if (changed && adjusted) (*adjusted)[span.index] = true;
    }
}

}  // namespace

void encode_rows(const Layout& layout, const Pool& pool, PlaceRun run, std::uint32_t* lanes,
                 std::vector<bool>& adjusted) {
    encode_fields(layout, pool, run, lanes, &adjusted);
    encode_heads(layout, pool, run, lanes);
}

void append_row(const Layout& layout, FoundActor actor, std::vector<std::uint32_t>& lanes) {
    lanes.resize(lanes.size() + layout.width());
    const std::span row = std::span{lanes}.last(layout.width());
    void* const object = actor.object();
    encode_fields(layout, *actor.pool, {actor.place, {&object, 1}}, row.data(), nullptr);
    if (layout.has_links()) encode_links(actor.record(), row.subspan(layout.head));
    const ActorRecord& record = actor.record();
    row.back() = Mark{record.remote_role, false, record.cuts, record.period}.lane() & layout.lanes.back().max;
    clamp_row(layout.lanes, row);
}

Row encode_field(const TypeInfo& type, std::uint32_t field, void* object,
                 std::vector<std::uint32_t>& scratch) {
    const CodingTable& coding = type.table.fields[field].tiers[0];
    const std::vector<Lane>& lanes = type.fields[field].lanes;
    scratch.resize(lanes.size());
    coding.encode(coding.codec, {&object, 1}, {scratch.data(), lanes.size(), 0});
    clamp_row(lanes, scratch);
    return scratch;
}

}  // namespace throng::detail
