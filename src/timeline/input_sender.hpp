#pragma once

#include <throng/timeline/prediction.hpp>

#include "base/ring.hpp"
#include "replication/messages.hpp"
#include "replication/packet_writer.hpp"
#include "timeline/input_log.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// Knows which actors a client steers, samples their inputs, and sends them.
class InputSender final : public DeliveryListener {
public:
    using Sampler = std::function<void(Handle, LaneWriter&)>;

    InputSender(WorldState& world, TimelineStats& stats) : world_(world), stats_(stats) {}

    void set_sampler(TypeKey input, Sampler sampler);
    /// `now` is the last tick that was predicted.
    void set_controls(const Possession& possession, Tick now);
    void forget_controls();

    /// Whether the client steers an actor after a tick.
    bool steers(FoundActor actor, Tick now) const;
    /// Whether it has an input to make after a tick. It also forgets the inputs that no replay can reach.
    bool is_needed(Tick now);

    std::span<const Control> controls() const { return possession_.controls; }
    std::span<InputLog> logs() { return logs_; }
    /// Asks the game for an input, if the actor takes one in that tick.
    std::optional<Row> sample(InputLog& log, Tick tick, Views views);

    /// False if it sent no input for this very tick.
    bool send(Tick now, PacketWriter& packets);
    void on_settled(Sequence sequence, bool acknowledged) override;

    std::uint64_t count() const { return count_; }

private:
    struct Sent {
        Sequence packet;
        Handle actor;
        Tick newest;
    };

    std::shared_ptr<Sampler> sampler_for(const InputLog& log) const;

    WorldState& world_;
    TimelineStats& stats_;
    /// Shared, since a sampler may replace itself.
    std::vector<std::pair<TypeKey, std::shared_ptr<Sampler>>> samplers_;
    Possession possession_{};
    std::vector<InputLog> logs_;
    std::vector<std::uint32_t> sampled_;
    std::uint64_t count_ = 0;
    Ring<Sent> sent_;
};

}  // namespace throng::detail
