#include "replication/meter.hpp"

namespace throng::detail {

void Meter::set_on(bool on) {
    profile_.types.clear();
    if (!on) return;
    for (const TypeInfo& type : catalog_.types) {
        Profile::Type& entry = profile_.types.emplace_back(Profile::Type{type.table.name});
        for (const FieldTable& field : type.table.fields) entry.fields.push_back({field.name});
        for (const CallTable& call : type.table.calls) entry.calls.push_back({call.name});
    }
}

void Meter::add_to_lane(const Layout& layout, std::uint32_t lane, std::size_t bits) {
    const auto holds_it = [lane](const FieldSpan& span) { return lane < span.first + span.width; };
    const auto span = std::ranges::find_if(layout.fields, holds_it);
    if (span != layout.fields.end()) add_to_field(layout.type, span->index, bits);
}

void Meter::add_row(const Layout& layout, Row row) {
    for (const FieldSpan& span : layout.fields) {
        const std::size_t first = span.first - (span.gated ? 1 : 0);
        const std::size_t width = span.first + span.width - first;
        // A writer without room only counts.
        BitWriter counter{{}};
        write_row(counter, std::span{layout.lanes}.subspan(first, width), row.subspan(first, width));
        add_to_field(layout.type, span.index, counter.bit_count());
    }
}

void Meter::add_call(Bytes call) {
    BitReader in{call};
    const std::optional<CallHead> head = CallReader::read_head(in, catalog_);
    if (!head) return;
    add_to_type(type_of(head->target), 8 * call.size());
    profile_.types[type_of(head->target)].calls[head->index].bits += 8 * call.size();
}

}  // namespace throng::detail
