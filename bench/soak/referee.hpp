#pragma once

#include "bench/soak/stage.hpp"

namespace throng::bench::soak {

/// Checks what the server lets through from its clients, and what it does by itself.
class Referee final : public Side {
public:
    Referee(Model& model, World& world, Stage& stage) : model_(model), world_(world), stage_(stage) {}

    /// After the operations of each tick.
    void close_tick();
    /// Whether inputs move their actors.
    bool steering = true;

    void spawned(Handle /*actor*/) override {}
    void destroyed(Handle actor) override;
    void owner_changed(Handle actor) override;
    void role_changed(Handle actor) override;
    void called(Handle actor, Rpc rpc, Caller caller, const Note& note) override;
    void took_input(Handle actor, std::uint32_t input, Step step) override;
    bool vet_write(Handle actor, std::size_t field, Word& proposed) override;

private:
    struct Bucket {
        double tokens = 0;
        Tick tick = 0;
        Tick clock = 0;
    };
    struct Sender {
        std::uint32_t last_call = 0;
        std::uint32_t last_input = 0;
        Tick last_input_at = 0;
    };

    bool is_owned_by(const Record& record, Visits visit);
    bool may_steer(const Player& player, const Record& record) const;
    void check_input(const Record& record, std::uint32_t input, Step step);
    bool take_token(Bucket& bucket, double per_tick, double burst) const;
    void check_rate(const Record& record);
    Sender& sender(Visits visit);

    Model& model_;
    World& world_;
    Stage& stage_;
    std::array<Sender, max_visits> senders_{};
    std::unordered_map<std::size_t, Bucket> limited_calls_;
    /// By record.
    std::unordered_map<std::size_t, Tick> last_input_steps_;
};

/// An input is its visit's number above a count.
inline constexpr unsigned input_count_bits = 20;

}  // namespace throng::bench::soak
