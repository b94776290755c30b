#pragma once

#include <throng/transport/simulated.hpp>

#include "bench/soak/model.hpp"

namespace throng::bench::soak {

/// Reads every packet from the server for canaries that its client was never granted.
class Wiretap {
public:
    struct Packet {
        Tick tick = 0;
        std::uint64_t hash = 0;

        friend bool operator==(const Packet&, const Packet&) = default;
    };

    Wiretap(Model& model, SimulatedNetwork& network);
    Wiretap(const Wiretap&) = delete;
    Wiretap& operator=(const Wiretap&) = delete;

    /// The packets to a suspect are also kept, to compare with those of another run.
    void follow(const Transport& client, Visits visit, bool suspect);

    Visits suspects() const { return suspects_; }
    const std::vector<Packet>& packets_to_suspects() const { return packets_; }
    /// The last tick in which the server sent more than acknowledgements and receipts, and to whom.
    std::pair<Tick, Visits> last_news() const { return last_news_; }

private:
    void see(Visits visit, Bytes packet);
    void search(Visits visit, Bytes packet);
    void judge(Visits visit, const Secret& secret);

    Model& model_;
    std::unordered_map<const Transport*, Visits> visits_;
    Visits suspects_ = 0;
    std::vector<Packet> packets_;
    std::pair<Tick, Visits> last_news_;
};

}  // namespace throng::bench::soak
