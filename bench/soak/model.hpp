#pragma once

#include <deque>
#include <unordered_map>

#include "bench/soak/outcome.hpp"
#include "bench/soak/record.hpp"

namespace throng::bench::soak {

/// One canary.
struct Secret {
    /// Null for that of a call.
    const Record* record = nullptr;
    std::size_t field = 0;
    /// When the server took it; 0 for a level's, and for a client's that it has not taken.
    Tick written = 0;
    /// Who may be sent it.
    Visits granted = 0;
    /// The client that wrote it, if one did, and whether the server's check has seen it.
    Visits author = 0;
    bool vetted = false;
    /// Only distance or ownership hides it, so it may have a say in which codes a packet uses.
    bool shapes_codes = false;
};

struct Player {
    PlayerId id;
    /// Its newest.
    Visits visit = 0;
    bool ready = false;
    /// It was ready until the level changed in this tick, and still gets the calls from before.
    bool travelling = false;
    bool spectator = false;
    Team team = 0;
    /// A bit for each.
    std::uint32_t rooms = 0;
    std::optional<Spot> camera;
    const Record* view_target = nullptr;
    const Record* possessed = nullptr;
    /// The actors that `possess` took from it, and the last tick in which its inputs may still steer each.
    std::unordered_map<const Record*, Tick> handing_over;
};

struct CallRecord {
    Rpc rpc = Rpc::tell;
    const Record* target = nullptr;
    const Record* about = nullptr;
    Tick tick = 0;
    Word secret = 0;

    /// From the server: those who are surely addressed, and surely not.
    Visits addressed = 0;
    Visits left_out = 0;
    bool by_radius = false;
    Visits may_run = 0;
    Visits must_run = 0;
    Visits must_resolve = 0;
    Visits ran = 0;

    /// From a client.
    Visits caller = 0;
    bool refused = false;
    bool answered = false;
};

/// What the server was told to do, kept in plain data, and so what each client may and must hold.
struct Model {
    explicit Model(const Plan& drawn) : plan(drawn) {}

    const Plan& plan;
    /// For each of the plan's types.
    std::vector<std::unique_ptr<Binding>> bindings;
    /// The tick that is to come, or is running.
    Tick tick = 1;
    /// The server's clock in ticks. It runs ahead of `tick` by the time that stalls have lost.
    Tick clock = 1;
    /// The last is the current one; the first stands for none.
    std::vector<Level> levels{Level{"none"}};

    std::deque<Record> records;
    /// Those that are neither torn nor dead, oldest first.
    std::vector<Record*> current;
    std::unordered_map<Word, Record*> by_handle;
    std::deque<Group> groups;
    std::deque<Items> contents{Items{}};
    std::vector<Secret> secrets{Secret{}};
    /// By serial: the canaries that this run replaces by their twins.
    std::vector<bool> twinned;

    std::vector<Player> players;
    std::deque<CallRecord> calls{CallRecord{}};
    std::size_t calls_sent = 1;
    Outcome outcome;

    Record* find(Handle actor) const;
    Player* find(PlayerId player);
    /// The player's visit, if it is ready or travelling.
    Visits visit_of(PlayerId player) const;

    Word new_canary(const Secret& secret);
    /// Null if the word is no canary of this run.
    Secret* secret_of(Word word);
    Note new_call(CallRecord call);

    void count(std::string_view what, std::int64_t times = 1) { outcome.tally[what] += times; }
    void fail(Promise promise, std::string particulars);
};

/// For messages.
std::string name_of(const Record& record);
std::string name_of(Visits visit);

}  // namespace throng::bench::soak
