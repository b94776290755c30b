#pragma once

#include <throng/base/executor.hpp>
#include <throng/base/result.hpp>
#include <throng/interest/tiers.hpp>
#include <throng/link/link_stats.hpp>
#include <throng/session/admission.hpp>
#include <throng/timeline/input_stats.hpp>
#include <throng/transport/transport.hpp>
#include <throng/world/call.hpp>
#include <throng/world/level.hpp>
#include <throng/world/schema.hpp>
#include <throng/world/world.hpp>

#include <optional>

namespace throng {

/// How a server behaves.
struct ServerOptions {
    /// Steps a second, from 1 to 1,000.
    double tick_rate = 30;
    /// A further client is refused with `server_full`.
    std::uint32_t max_players = 16384;
    /// The most that each client is sent, with all headers: at least 16,000, or 0 for no cap.
    std::uint64_t bits_per_second = 1'000'000;
    /// How long a client may be silent, or take to introduce itself.
    Duration timeout = std::chrono::seconds{10};
    /// How actors are split by distance.
    TierOptions tiers{};
    /// Runs the parallel stages, and must outlive the server. Without one, all runs on the caller's thread.
    Executor* executor = nullptr;
    /// Spectators come on top of `max_players`.
    std::uint32_t max_spectators = 0;
    /// How long a player whose connection was lost keeps its place and its actors; see `ResumeToken`.
    Duration resume_grace{};
    /// How far back `World::trace` goes for a player, up to 2 s, plus two update intervals of the target's
    /// tier.
    Duration rewind_limit = std::chrono::milliseconds{400};
    /// The number of the first tick, up to four billion: to test your game after months of uptime.
    Tick first_tick = 1;
};

/// Names the first option that is out of range or contradicts another. Making a server with such options
/// stops the program with the same message, so check those that come from a user.
Result<> validate(const ServerOptions& options);

/// How one player's connection is doing.
struct PlayerStats {
    /// Of the connection.
    LinkStats link{};
    /// Of its inputs.
    InputStats inputs{};
};

/// Counts run from the server's start, and include players who have left.
struct ServerStats {
    /// Ticks that were sent. When `update` comes late, it steps several ticks and sends only the last.
    std::uint64_t ticks_sent = 0;
    /// 1 when the server keeps its tick. At n, the background goes at an nth of its rate.
    unsigned background_slowdown = 1;
    /// Of all players.
    InputStats inputs{};
    /// Made here or received.
    RefusalCounts refused_calls{};
    /// Handed to the transports and taken from them, with their overhead.
    std::uint64_t bytes_sent = 0;
    /// Likewise.
    std::uint64_t bytes_received = 0;
};

/// The parts of `Server::update`, in their order. Only `receive` runs when no tick is due.
enum class ServerStage : std::uint8_t { receive, step, capture, send };

/// Holds the world with authority, steps it, and replicates it to its players.
/// Callbacks run inside `update`, on its thread, and may use all of the server but `update`.
class Server {
public:
    /// The transport must outlive the server.
    Server(const Schema& schema, Transport& transport, const ServerOptions& options = {});
    /// A standalone game, which only `local_transport` can reach.
    explicit Server(const Schema& schema, const ServerOptions& options = {});
    /// Tells each client once, without waiting. To be sure that they hear, use `shut_down` first.
    ~Server();
    Server(Server&& other) noexcept;
    Server& operator=(Server&& other) noexcept;

    /// The actors, with authority.
    World& world();

    /// Takes in what has arrived, and runs the ticks that are due; the first call runs the first. Call it at
    /// least once a tick. A server that is over four ticks behind lets the rest of that time go.
    void update(Time now);
    /// When `update` will next run a tick.
    Time next_tick_at() const;

    /// A new end for a `Client` in this process, which makes this a listen server. That player goes through
    /// all that a remote one does, without delay or byte cap. It lives as long as the server.
    Transport& local_transport();

    /// Decides who joins, of those for whom there is room.
    void on_admit(std::function<Verdict(const Applicant&)> callback);
    /// Runs when a player has been admitted.
    void on_join(std::function<void(PlayerId)> callback);
    /// The player has loaded the level, and from now on gets actors and calls. It runs after each join,
    /// resume and change of level; at once if there is no level.
    void on_ready(std::function<void(PlayerId)> callback);
    /// The player's connection was lost, and it may resume within `resume_grace`; or else `on_leave` follows.
    void on_drop(std::function<void(PlayerId, const Disconnect&)> callback);
    /// Runs when a player has come back on a new connection.
    void on_resume(std::function<void(PlayerId)> callback);
    /// The player still owns its actors, so that you can destroy them.
    void on_leave(std::function<void(PlayerId, const Disconnect&)> callback);
    /// Tells of a connection that ended before it became a player.
    void on_refusal(std::function<void(std::string_view address, const Disconnect&)> callback);
    /// Runs each tick, after the actors' steps and before their state is captured.
    void on_tick(std::function<void(Step)> callback);
    /// For a profiler: runs as each stage ends, and must not use the server.
    void on_stage(std::function<void(ServerStage)> callback);
    /// Tells of a field whose value could not be sent as it was, and of overload and its end.
    /// Without a callback, these go to standard error.
    void on_warning(std::function<void(std::string_view)> callback);

    /// Destroys every actor that is not persistent, and spawns those that the level places. Each client is
    /// told to load it, and gets nothing of the new world until it has.
    void change_level(const Level& level);

    /// Both include spectators, and those who dropped and may still resume.
    std::vector<PlayerId> players() const;
    std::size_t player_count() const;
    /// Connected, and in the current level.
    bool is_ready(PlayerId player) const;

    /// A spectator sees what a player would, and may own actors for its calls, but possesses none.
    bool is_spectator(PlayerId player) const;
    /// False, and no change, if there is no room among those that the player would join.
    bool set_spectator(PlayerId player, bool spectator);

    /// These are empty, or all zero, for a player who is gone.
    std::string_view name_of(PlayerId player) const;
    std::string_view ticket_of(PlayerId player) const;
    std::string_view identity_of(PlayerId player) const;
    std::string address_of(PlayerId player) const;
    PlayerStats stats(PlayerId player) const;

    /// Of the whole server.
    ServerStats stats() const;

    /// Ends a player's connection after the next tick, with its calls. Then `on_leave` runs.
    void kick(PlayerId player, std::string_view reason);
    /// Ends every connection, and refuses new ones. Go on calling `update` until `idle`.
    void shut_down(std::string_view reason = {});
    /// No connection is open, or still saying its farewell.
    bool idle() const;

    /// A player's viewpoint is its camera; without one, or with one that is not finite, the location of its
    /// view target, its possessed actor, or else of its first owned actor that has one. A player with none of
    /// these has all but the pinned in the background, and nothing with a cull distance or a line of sight.
    void set_camera(PlayerId player, std::optional<Point> camera);
    /// An empty handle removes it.
    void set_view_target(PlayerId player, Handle actor);

    /// Ranks an actor as if its distance were multiplied by `factor`, for every player: under 1 is nearer,
    /// 1 removes the bias, and `pinned` holds it in the foreground on top of that tier's size.
    /// Each viewer looks at every biased actor, so keep them to hundreds.
    void set_bias(Handle actor, float factor);
    /// The same for one player, in place of the bias for all.
    void set_bias(Handle actor, float factor, PlayerId viewer);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace throng
