#include "bench/soak/model.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <bit>

namespace throng::bench::soak {

Record* Model::find(Handle actor) const {
    const auto found = by_handle.find(word_of(actor));
    return found == by_handle.end() ? nullptr : found->second;
}

Player* Model::find(PlayerId player) {
    const auto found = std::ranges::find(players, player, &Player::id);
    return found == players.end() ? nullptr : &*found;
}

Visits Model::visit_of(PlayerId player) const {
    if (!player) return 0;
    const auto found = std::ranges::find(players, player, &Player::id);
    return found != players.end() && (found->ready || found->travelling) ? found->visit : 0;
}

Word Model::new_canary(const Secret& secret) {
    const auto serial = static_cast<std::uint32_t>(secrets.size());
    secrets.push_back(secret);
    return canary::make(serial, serial < twinned.size() && twinned[serial]);
}

Secret* Model::secret_of(Word word) {
    const std::uint32_t serial = canary::serial_of(word);
    return serial != 0 && serial < secrets.size() ? &secrets[serial] : nullptr;
}

Note Model::new_call(CallRecord call) {
    call.tick = tick;
    call.secret = new_canary({.granted = call.caller});
    calls.push_back(call);
    return {static_cast<std::uint32_t>(calls.size() - 1), call.about ? call.about->handle : Handle{},
            call.secret};
}

void Model::fail(Promise promise, std::string particulars) {
    if (!outcome.violation) outcome.violation = {promise, tick, std::move(particulars)};
}

std::string name_of(const Record& record) {
    return fmt::format("{} #{} (handle {:#x}/{}{})", record.type->name, record.id, record.handle.index,
                       record.handle.generation, record.placed ? ", placed" : "");
}

std::string name_of(Visits visit) {
    return fmt::format("client {}", std::countr_zero(visit));
}

}  // namespace throng::bench::soak
