#pragma once

#include <throng/session/client.hpp>

#include "bench/race/actors.hpp"
#include "bench/race/line.hpp"

namespace throng::bench::race {

/// One client: draws its inputs, and checks what it predicts and shows in each frame.
class Driver final : public Observer {
public:
    struct Entry {
        Seat seat = 0;
        Time now{};
        std::optional<ResumeToken> resume;
    };

    Driver(Ledger& ledger, const Schema& schema, SimulatedNetwork& network, Dice& dice, const Entry& entry);

    Time next_frame_at() const { return line_.next_frame_at(); }
    void run_frame();
    /// Heals its path, and lets go of the pad.
    void rest();
    /// The server hears no more of it, not even a farewell.
    void crash();

    Client& client() { return client_; }

    void took_input(Handle runner, const Pad& pad, Step step) override;
    void shot_appeared(Handle shot, std::uint32_t serial) override;

private:
    Pad sample(Handle runner);
    void hear_of_refusal(Handle shot, InputId input);
    void check_frame();
    void check_body(const Body& body);
    void check_shots();
    void fail(std::string_view fault);

    Ledger& ledger_;
    Dice& dice_;
    Seat seat_;
    bool wild_ = true;
    int throttle_ = 0;
    /// An input whose step has yet to run here, or 0.
    std::uint32_t awaited_ = 0;
    double view_ticks_ = 0;
    /// The serial of each shot that has appeared, by the handle that it then had.
    std::map<Handle, std::uint32_t> shots_;
    std::map<std::uint32_t, int> appearances_;
    std::vector<std::uint32_t> in_flight_;
    Line line_;
    /// It goes first, since its callbacks lead to the rest.
    Client client_;
};

}  // namespace throng::bench::race
