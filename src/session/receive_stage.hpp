#pragma once

#include "replication/call_gate.hpp"
#include "session/crew.hpp"
#include "session/reception.hpp"

namespace throng::detail {

/// Takes in what a server's clients sent. Acknowledgements and inputs are dealt with in parallel; whatever
/// runs the game's code follows on the caller's thread, in the order of arrival.
class ReceiveStage {
public:
    ReceiveStage(WorldState& world, Connections& connections, Reception& reception, Levels& levels,
                 const Crew& crew)
        : world_(world),
          connections_(connections),
          reception_(reception),
          levels_(levels),
          crew_(crew),
          gate_(world),
          messages_(world.catalog) {}

    void run();

private:
    struct Arrival {
        Connection* connection;
        PeerId peer;
        bool needs_attention = false;
        Bytes datagram;
        /// The payload, if it has calls.
        Bytes calls;
    };

    struct Loss {
        Connection* connection;
        const Disconnect* reason;
    };

    void poll(Door door);
    void unpack_share(unsigned hand, unsigned hands);
    void unpack(Arrival& arrival) const;
    bool unpack_payload(Arrival& arrival, Bytes payload) const;

    void attend(const Arrival& arrival);
    bool read_message(Connection& connection, Bytes bytes);
    bool run_unreliable_calls(Connection& connection, Bytes payload);

    WorldState& world_;
    Connections& connections_;
    Reception& reception_;
    Levels& levels_;
    const Crew& crew_;
    CallGate gate_;
    MessageCoder messages_;
    std::vector<Arrival> arrivals_;
    std::vector<Loss> losses_;
};

}  // namespace throng::detail
