#pragma once

#include <throng/session/server.hpp>

#include "arena/server/digest.hpp"
#include "arena/server/settings.hpp"
#include "arena/server/status_table.hpp"
#include "programs/network.hpp"
#include "programs/report.hpp"
#include "programs/time_limit.hpp"

namespace throng::arena {

/// Runs a game on a real network and the real clock.
class Host {
public:
    /// The network and the executor, which may be null, must outlive the host.
    Host(programs::Network& network, Executor* executor, const Plan& plan, bool table);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// Serves until the time is over, and then bids the players farewell.
    programs::Report run(const programs::TimeLimit& limit);

private:
    void listen_until_tick();
    void update();
    void log_status();
    void shut_down(std::string_view reason);
    programs::Report report() const;

    programs::Network& network_;
    Server server_;
    Game game_;
    Digest refused_{"refused"};
    Digest dropped_{"dropped"};
    std::optional<StatusTable> table_;
    Time started_{};
    TickTotals totals_;
    unsigned slowdown_peak_ = 1;
};

}  // namespace throng::arena
