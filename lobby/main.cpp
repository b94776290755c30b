#include <fmt/core.h>
#include <sys/resource.h>
#include <throng/transport/clock.hpp>

#include <algorithm>

#include "lobby/http/server.hpp"
#include "lobby/routes.hpp"
#include "programs/command.hpp"
#include "programs/console.hpp"
#include "programs/file_limit.hpp"
#include "programs/key_file.hpp"
#include "programs/time_limit.hpp"

namespace throng::lobby {
namespace {

/// The longest that the answer to a query, or an interrupt, goes unnoticed.
constexpr Duration turn = std::chrono::milliseconds{10};
constexpr int sockets_of_queries = 256;

struct Options {
    HttpOptions http;
    std::optional<std::string> key_file;
    std::string log_format = "text";
    Limits limits;
    programs::TimeLimit time;
};

void add_limit_flags(programs::Flags& flags, Limits& limits) {
    constexpr int many = 1'000'000;
    flags.add("--max-servers", limits.servers, "Registered servers at most", 1, many);
    flags.add("--max-servers-per-host", limits.servers_per_host, "The same, of one address", 1, many);
    flags.add("--max-connections", limits.connections, "Open connections at most", 1, many);
    flags.add("--max-connections-per-host", limits.connections_per_host, "The same, of one address", 1, many);
    flags.add("--read-rate", limits.read_rate, "GETs a second, for each address and route", 1, many);
    flags.add("--heartbeat-rate", limits.heartbeat_rate, "The same for PUT and DELETE", 1, many);
    flags.add("--ticket-rate", limits.ticket_rate, "The same for tickets and quick matches", 1, many);
    flags.add("--query-rate", limits.query_rate, "Queries a second that go to one address", 1, many);
    // Beast cannot hold a field of 64 KiB.
    flags.add("--max-header", limits.header_bytes, "Bytes of a request before its body", 512, 32'768);
    flags.add("--max-body", limits.body_bytes, "Bytes of a request's body", 512, 65'536);
    flags.add("--request-timeout", limits.request_s, "Seconds for a request to arrive, or a reply to leave",
              0.1, 3600);
    flags.add("--idle-timeout", limits.idle_s, "Seconds that a connection may rest between requests", 0.1,
              3600);
}

void add_flags(programs::Flags& flags, Options& options) {
    flags.add("--listen", options.http.listen,
              "HOST:PORT; 0.0.0.0 admits other machines, and port 0 picks one");
    flags.add("--key", options.key_file, "File with the key that signs tickets, made if it is missing");
    flags.add("--tls-cert", options.http.tls_cert, "PEM file with a certificate chain, to serve HTTPS");
    flags.add("--tls-key", options.http.tls_key, "PEM file with its private key");
    flags.add("--expiry", options.limits.expiry_s, "Seconds without a heartbeat until a server is forgotten",
              0.3, 900);
    flags.add("--ticket-life", options.limits.ticket_life_s, "Seconds for which a ticket is good", 1, 3600);
    add_limit_flags(flags, options.limits);
    options.time.add_flag(flags);
    programs::add_log_flag(flags, options.log_format);
}

/// Connections must not use up the descriptors that queries need.
Limits within_file_limit(Limits limits) {
    const int others = most_turned_away(limits) + sockets_of_queries;
    const Result<> room = programs::allow_sockets(limits.connections + others);
    rlimit files{};
    if (room || getrlimit(RLIMIT_NOFILE, &files) != 0) return limits;
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    limits.connections = static_cast<int>(std::min<rlim_t>(files.rlim_max / 2, limits.connections));
    limits.connections_per_host = std::min(limits.connections_per_host, limits.connections / 2 + 1);
    programs::log_warning(
        fmt::format("{}; taking only {} connections", room.error().message, limits.connections));
    return limits;
}

/// Anybody can make news, so it must not fill a disk.
class NewsLog {
public:
    void operator()(std::string_view news) {
        if (!rate_.take({}, steady_now())) return void(++skipped_);
        if (skipped_ > 0)
            programs::log_info(fmt::format("{} lines were left out", std::exchange(skipped_, 0)));
        programs::log_info(news);
    }

private:
    online::RateLimiter rate_{std::chrono::milliseconds{200}, 100};
    std::int64_t skipped_ = 0;
};

programs::Report report_of(const Traffic& traffic, const Routes& routes, std::size_t servers_peak,
                           Duration run) {
    programs::Report report;
    report.set("seconds", programs::Seconds{run}.count());
    report.set("connections", traffic.connections);
    report.set("requests", traffic.replies);
    report.set("refused", traffic.refusals);
    report.set("servers_peak", servers_peak);
    report.set("tickets", routes.tickets_signed());
    report.set("cpu_ms", programs::process_cpu_time().count());
    return report;
}

Result<programs::Report> serve(const Options& options) {
    programs::set_log_format(options.log_format);
    const Result<ServerKey> key = programs::open_key(options.key_file);
    if (!key) return key.error();
    const online::TicketSigner signer{*key};
    online::Prober prober;
    Registry registry{options.limits, std::bind_front(&online::Prober::ask, &prober)};
    registry.on_news = NewsLog{};
    Routes routes{options.limits, registry, signer};
    Result<HttpServer> http =
        HttpServer::open(options.http, within_file_limit(options.limits), [&routes](const Request& request) {
            return routes.answer(request, steady_now(), std::chrono::system_clock::now());
        });
    if (!http) return http.error();

    programs::catch_interrupts();
    programs::log_info("ticket key " + signer.ticket_key().to_hex());
    programs::log_info("listening on " + http->url());
    const Time start = steady_now();
    std::size_t servers_peak = 0;
    while (!options.time.is_over(steady_now() - start)) {
        http->run_for(turn);
        registry.expire(steady_now());
        prober.update();
        servers_peak = std::max(servers_peak, registry.catalogue().size());
    }
    return report_of(http->traffic(), routes, servers_peak, steady_now() - start);
}

}  // namespace
}  // namespace throng::lobby

int main(int argc, char** argv) {
    using namespace throng;
    const programs::Command command =
        programs::make_command("throng-lobby", "Lists game servers over HTTP, and signs tickets to them",
                               lobby::add_flags, lobby::serve);
    return programs::run_program(command, argc, argv);
}
