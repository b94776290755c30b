#pragma once

#include "bench/soak/witness.hpp"

namespace throng::bench::soak {

/// One client: draws what it does, and checks that it hears what became of that.
class Visitor {
public:
    Visitor(Model& model, const Schema& schema, Transport& transport, ClientOptions options, Visits visit);
    ~Visitor();
    Visitor(const Visitor&) = delete;
    Visitor& operator=(const Visitor&) = delete;

    void update(Time now);
    /// Sometimes finishes loading a level.
    void load(Dice& dice);
    /// Sometimes makes a call, writes to a proxy or spawns an actor of its own.
    void act(Dice& dice);

    /// When the network has healed and nothing changes any more.
    void check_end();
    /// When the connection has ended.
    void check_answered();

    Client& client() { return client_; }
    Witness& witness() { return witness_; }
    Visits visit() const { return visit_; }

private:
    Copy* any_copy(Dice& dice, bool owned);
    void call(const Record& record, Rpc rpc);
    void write(Copy& copy, std::size_t field);
    void spawn_own(const Record& like);
    void answered(std::uint32_t number, const Answer<std::uint32_t>& answer);
    void heard_of_refusal(const RefusedCall& refusal);
    void refuse(std::uint32_t number, CallStatus status);
    void check_ending(const Disconnect& ending);
    void fail(Promise promise, std::uint32_t number, std::string_view fault);

    Model& model_;
    Visits visit_;
    bool resumes_;
    bool dismissed_ = false;
    std::optional<std::size_t> level_to_load_;
    std::uint32_t inputs_ = 0;
    /// The numbers of its reliable calls.
    std::vector<std::uint32_t> calls_;
    Client client_;
    Witness witness_;
};

}  // namespace throng::bench::soak
