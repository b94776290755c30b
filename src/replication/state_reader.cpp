#include "replication/state_reader.hpp"

#include "replication/firing_format.hpp"
#include "replication/item_format.hpp"

namespace throng::detail {

bool StateReader::read(const StatesPart& part) {
    if (part.first) parts_.clear();
    if (parts_.size() + part.bytes.size() > max_states_size) return false;
    parts_.insert(parts_.end(), part.bytes.begin(), part.bytes.end());
    return !part.last || read(std::exchange(parts_, {}));
}

bool StateReader::read(Bytes states) {
    BitReader in{states};
    const auto tick = static_cast<Tick>(in.read(32));
    if (tick == 0) return false;
    world_.tick = std::max(world_.tick, tick);
    for (std::uint64_t count = in.read_number() + 1; count > 0; --count) {
        if (!read_state(in, tick)) return false;
    }
    return in.finished();
}

bool StateReader::read_state(BitReader& in, Tick tick) {
    const std::size_t start = in.bits_left();
    const StateHead head = read_state_head(in, world_.catalog);
    if (in.failed()) return false;
    const TypeInfo& type = world_.catalog.types[type_of(head.actor)];
    const Layout& layout = type.layout(head.detail);
    row_.resize(layout.width());
    read_row(in, layout.lanes, row_);
    BitReader again = in;
    read_firings(again, head.actor, {layout, row_, tick}, table_.proxies().firings_of_state(), nullptr);
    read_firings(in, head.actor, {layout, row_, tick}, table_.firings(), meter_.if_on());
    if (!in.failed() && !layout.collections.empty()) table_.make_way_for(head.actor);
    for (const FieldSpan& span : layout.collections) {
        const std::uint32_t collection = type.fields[span.index].collection;
        if (!span.is_open_in(row_)) continue;
        const std::size_t before = in.bits_left();
        read_items(in, type.collections[collection], table_.items().get(head.actor, type, collection),
                   spare_);
        if (meter_.if_on()) meter_.add_to_field(type.index, span.index, before - in.bits_left());
    }
    if (in.failed()) return false;
    if (meter_.if_on()) {
        meter_.add_row(layout, row_);
        meter_.add_to_type(type.index, start - in.bits_left());
    }
    table_.hear(head, {layout, row_, tick});
    table_.proxies().firings_of_state().forget(head.actor.index);
    return true;
}

}  // namespace throng::detail
