#include "replication/firing_format.hpp"

#include "replication/meter.hpp"

namespace throng::detail {

bool DueFirings::shows(const FieldSpan& span) const {
    return span.is_open_in(row) && (outside == 0 || (layout.lane_audiences[span.first] & outside) == 0);
}

const FiringLog& DueFirings::log_of(const FieldSpan& span) const {
    return pool.contents.firings()[span.event];
}

bool DueFirings::any() const {
    return std::ranges::any_of(layout.events, [this](const FieldSpan& span) {
        return shows(span) && log_of(span).count_due(place, {row[span.first], since, is_new}) > 0;
    });
}

void DueFirings::write(BitWriter& out) const {
    for (const FieldSpan& span : layout.events) {
        if (shows(span))
            log_of(span).write_due(out, place, {row[span.first], since, is_new}, tier_of(layout.detail));
    }
}

void read_firings(BitReader& in, Handle actor, const Sample& sample, HeldFirings& held, Meter* meter) {
    const Tier tier = tier_of(sample.layout.detail);
    for (const FieldSpan& span : sample.layout.events) {
        if (!span.is_open_in(sample.row)) continue;
        const std::size_t before = in.bits_left();
        const std::uint32_t count = in.read_number_up_to(span.field->event.burst);
        for (std::uint32_t age = 0; age < count && !in.failed(); ++age) {
            const std::uint32_t number = (sample.row[span.first] + age) % span.field->event.modulus;
            held.read(in, actor, span.index, {number, sample.tick, tier});
        }
        if (meter && !in.failed())
            meter->add_to_field(sample.layout.type, span.index, before - in.bits_left());
    }
}

}  // namespace throng::detail
