#include "bench/soak/wiretap.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace throng::bench::soak {
namespace {

/// A link header on a clean path is shorter than this, and one with any content longer.
constexpr std::size_t longest_bare_packet = 11;
/// What a receipt for inputs adds to that, with the tick that it is from.
constexpr std::size_t longest_receipt = 12;

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    return (hash ^ word ^ hash >> 29) * canary::factor;
}

std::uint64_t hash_of(Bytes packet) {
    std::uint64_t hash = 1;
    for (const std::byte byte : packet) hash = mix(hash, static_cast<std::uint64_t>(byte));
    return hash;
}

std::string origin_of(Model& model, const Secret& secret) {
    if (secret.record)
        return fmt::format("the value of tick {} of field {} of {}", secret.written, secret.field,
                           name_of(*secret.record));
    const auto is_it = [&](const CallRecord& call) { return model.secret_of(call.secret) == &secret; };
    const CallRecord& call = *std::ranges::find_if(model.calls, is_it);
    return fmt::format("the argument of a {} of tick {} on {}", plan_of(call.rpc).name, call.tick,
                       name_of(*call.target));
}

}  // namespace

Wiretap::Wiretap(Model& model, SimulatedNetwork& network) : model_(model) {
    network.observe([this](const Transport& client, SimulatedNetwork::Direction direction, Bytes packet) {
        if (direction == SimulatedNetwork::Direction::down) see(visits_.at(&client), packet);
    });
}

void Wiretap::follow(const Transport& client, Visits visit, bool suspect) {
    visits_[&client] = visit;
    if (suspect) suspects_ |= visit;
}

void Wiretap::see(Visits visit, Bytes packet) {
    // Resume tokens are random, so the bytes themselves need not repeat.
    model_.outcome.fingerprint = mix(model_.outcome.fingerprint, packet.size() ^ visit << 11);
    if ((visit & suspects_) != 0) packets_.push_back({model_.tick, hash_of(packet)});
    const auto player = std::ranges::find(model_.players, visit, &Player::visit);
    const bool steers = player != model_.players.end() && player->possessed;
    if (packet.size() > longest_bare_packet + (steers ? longest_receipt : 0))
        last_news_ = {model_.tick, visit};
    search(visit, packet);
}

/// Bits fill each byte from its lowest, so a canary may start at any of them.
void Wiretap::search(Visits visit, Bytes packet) {
    std::int64_t found = 0;
    Word window = 0;
    for (const std::byte byte : packet) {
        const auto next = static_cast<Word>(byte);
        for (unsigned shift = 1; shift <= 8; ++shift) {
            const Word word = window >> shift | next << (64 - shift);
            if (canary::serial_of(word) == 0) [[likely]]
                continue;
            if (const Secret* const secret = model_.secret_of(word)) judge(visit, *secret);
            ++found;
        }
        window = window >> 8 | next << 56;
    }
    if (found > 0) model_.count("checks.canaries_in_packets", found);
}

void Wiretap::judge(Visits visit, const Secret& secret) {
    if ((secret.granted & (visit | stranger)) != 0) return;
    model_.fail(Promise::secrecy, fmt::format("a packet to {} holds {}, which is hidden from it",
                                              name_of(visit), origin_of(model_, secret)));
}

}  // namespace throng::bench::soak
