#pragma once

#include "replication/meter.hpp"
#include "replication/replica_table.hpp"

namespace throng::detail {

/// Reads the states that come in the reliable stream, whole or in parts, into a client's replicas.
class StateReader {
public:
    StateReader(WorldState& world, ReplicaTable& table, Meter& meter)
        : world_(world), table_(table), meter_(meter) {}

    /// Both give false for what is malformed.
    bool read(Bytes states);
    bool read(const StatesPart& part);

private:
    bool read_state(BitReader& in, Tick tick);

    WorldState& world_;
    ReplicaTable& table_;
    Meter& meter_;
    std::vector<std::byte> parts_;
    std::vector<std::uint32_t> row_;
    Items spare_;
};

}  // namespace throng::detail
