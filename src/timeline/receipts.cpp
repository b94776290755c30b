#include "timeline/receipts.hpp"

namespace throng::detail {

void ReceiptWriter::prepare(InputBuffer& inputs, Recipient& recipient) {
    for (const SpawnConfirmed& spawn : inputs.spawns) {
        if (spawn.tick <= world_.sent_tick || !will_hear_of(spawn.actor, recipient.viewer.player)) continue;
        recipient.tell(messages_.write(spawn), world_.now);
        ++inputs.confirmations;
    }
    inputs.spawns.clear();
    for (; inputs.probe.doubt_count > 0; --inputs.probe.doubt_count)
        send_again(inputs.probe.doubts[inputs.probe.doubt_count - 1], recipient);
}

/// Whether the state, the tear-off or the end of an actor that the player owned when it was spawned follows.
bool ReceiptWriter::will_hear_of(Handle actor, PlayerId player) const {
    const FoundActor found = world_.actors.find(actor);
    if (!found) return true;
    const Departures::Departure* const departure = world_.departures.find(actor);
    if (departure) return world_.departures.sight(*departure, player) == Sight::visible;
    return found.record().owner == player && found.record().remote_role != Role::none;
}

/// An actor that does not change is not sent, so a client that wrongly predicts a change would never find
/// out.
void ReceiptWriter::send_again(Handle actor, Recipient& recipient) const {
    const FoundActor found = world_.actors.find(actor);
    if (!found || found.type().predicted_fields.empty() || !teller_.may_hold(recipient.viewer, actor)) return;
    if (!found.type().tiered) recipient.viewer.touch_far(snapshot_, found.type(), found.place);
    if (found.type().needs_own_block()) recipient.baselines.want_view_blocks();
}

void ReceiptWriter::send(InputBuffer& inputs, PlayerId player, PacketWriter& packets) {
    // A few bytes may ride along with blocks that have spent the budget.
    if (!packets.has_room() && packets.section_bytes() == 0) return;
    const std::optional<Receipt> receipt = inputs.take_receipt(world_);
    if (!receipt) return;
    std::array<std::byte, 40> buffer{};
    BitWriter out{buffer};
    write_receipt(out, *receipt, world_.tick);
    packets.add({Section::Kind::receipt, out.bytes()});

    // The stream would repeat a lost word of a handover only after its tick.
    const std::vector<Control>& controls = world_.ownership.controls(player);
    const auto is_coming = [this](const Control& each) {
        return !each.is_possession() || each.from > world_.tick + 1;
    };
    if (std::ranges::none_of(controls, is_coming)) return;
    const Bytes bytes = messages_.write(Possession{world_.ownership.controls_number(player), controls});
    if (bytes.size() <= Section::max_size) packets.add({Section::Kind::possession, bytes});
}

}  // namespace throng::detail
