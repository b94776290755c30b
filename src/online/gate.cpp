#include <throng/online/gate.hpp>

#include <fmt/core.h>
#include <throng/online/rate_limiter.hpp>

#include "online/fields.hpp"
#include "online/secrets.hpp"
#include "online/steam_checks.hpp"
#include "online/ticket_booth.hpp"

namespace throng::online {
namespace {

constexpr std::string_view credentials_title = "crd1";
constexpr std::size_t longest_lobby_ticket = 1024;
/// Twice the 2,560 bytes that Steam has room for.
constexpr std::size_t longest_steam_ticket = 5120;
constexpr int free_guesses = 5;
constexpr Duration pause_between_guesses = std::chrono::seconds{10};

Result<> check_sizes(const Credentials& credentials) {
    if (credentials.password.size() > Credentials::max_password_size)
        return Error{fmt::format("a password is at most {} bytes", Credentials::max_password_size)};
    if (credentials.lobby_ticket.size() > longest_lobby_ticket ||
        credentials.steam_ticket.size() > longest_steam_ticket)
        return Error{"the ticket is too long to be one"};
    return {};
}

std::optional<Credentials> unpack(std::string_view packed) {
    if (packed.empty()) return Credentials{};
    detail::FieldReader in{packed};
    const std::string_view title = in.bytes(credentials_title.size());
    Credentials credentials{std::string{in.counted()}, std::string{in.counted()}, std::string{in.counted()}};
    if (title != credentials_title || !in.is_done() || !check_sizes(credentials)) return std::nullopt;
    return credentials;
}

}  // namespace

Result<std::string> Credentials::pack() const {
    if (const Result<> fits = check_sizes(*this); !fits) return fits.error();
    // With nothing to hide, a client can also use a transport that does not encrypt.
    if (password.empty() && lobby_ticket.empty() && steam_ticket.empty()) return std::string{};
    std::string packed{credentials_title};
    for (const std::string* const part : {&password, &lobby_ticket, &steam_ticket})
        detail::put_counted(packed, *part);
    return packed;
}

class Gate::State {
public:
    explicit State(GateOptions options) : booth(options.server_id), options_(std::move(options)) {}

    Verdict consider(const Applicant& applicant, WallTime now) {
        if (applicant.local) return {};
        now_ = now;
        host_ = host_of(applicant.address);
        if (bans.contains(host_)) return banned();
        if (steam && steam->has(applicant.number)) return hear_steam(applicant.number);
        if (const Duration wait = guesses_.wait(host_, guessed_at()); wait > Duration{}) {
            return Error{fmt::format("too many wrong guesses: try again in {} s",
                                     std::chrono::ceil<std::chrono::seconds>(wait).count())};
        }
        const std::optional<Credentials> shown = unpack(applicant.ticket);
        if (!shown) return wrong_guess("the credentials are malformed");
        return examine(applicant, *shown);
    }

    detail::TicketBooth booth;
    std::optional<detail::SteamChecks> steam;
    std::set<std::string, std::less<>> bans;
    std::function<void(std::string_view)> on_warning;

private:
    static Error banned() { return {"you are banned from this server"}; }

    Time guessed_at() const { return Time{now_.time_since_epoch()}; }

    Error wrong_guess(std::string reason) {
        guesses_.take(host_, guessed_at());
        return {std::move(reason)};
    }

    /// The ticket is spent last, so that a mistyped password does not cost it.
    Verdict examine(const Applicant& applicant, const Credentials& shown) {
        if (const Result<> fits = check_password(shown.password); !fits) return fits;
        if (steam && shown.steam_ticket.empty()) return Error{"this server needs a Steam sign-in"};
        if (steam && !detail::is_hex(shown.steam_ticket)) return wrong_guess("the Steam ticket is malformed");
        if (steam && !steam->has_room_for(host_, now_)) return Verdict::later();
        if (const Result<> holds = redeem(shown.lobby_ticket, applicant.name); !holds || !steam) return holds;
        steam->begin(applicant.number, host_, shown.steam_ticket, now_);
        return Verdict::later();
    }

    Result<> check_password(std::string_view shown) {
        if (options_.password.empty()) return {};
        if (shown.empty()) return Error{"this server needs a password"};
        if (!detail::is_same_secret(shown, options_.password)) return wrong_guess("the password is wrong");
        return {};
    }

    Result<> redeem(std::string_view ticket, std::string_view player) {
        if (!options_.needs_ticket && (ticket.empty() || !booth.key)) return {};
        if (ticket.empty()) return Error{"this server needs a ticket from its lobby"};
        if (!booth.key) return Error{"this server has not yet heard from its lobby"};
        const Result<> redeemed = booth.redeem(ticket, player, now_);
        if (!redeemed) return wrong_guess(redeemed.error().message);
        return {};
    }

    Verdict hear_steam(std::uint64_t applicant) {
        using enum detail::SteamAnswer::Kind;
        const std::optional<detail::SteamAnswer> answer = steam->take_answer(applicant);
        if (!answer) return Verdict::later();
        if (answer->kind == refused) return wrong_guess("Steam refuses the sign-in: " + answer->text);
        if (answer->kind != signed_in) {
            if (on_warning) on_warning("Steam could not check a sign-in: " + answer->text);
            return Error{"Steam could not check the sign-in: try again later"};
        }
        std::string identity = "steam:" + answer->text;
        return bans.contains(identity) ? banned() : Verdict::accept_as(std::move(identity));
    }

    GateOptions options_;
    RateLimiter guesses_{pause_between_guesses, free_guesses};
    /// These two are of the applicant at hand.
    WallTime now_;
    std::string host_;
};

std::string steam_identity_of(const PublicKey& server) {
    // Steam's other identities in text hold 31 bytes.
    return server.to_hex().substr(0, 30);
}

Result<Gate> Gate::open(GateOptions options) {
    if (const Result<> fits = check_sizes({options.password}); !fits) return fits.error();
    if (options.needs_ticket && options.server_id.empty()) return Error{"tickets need a server_id"};
    Result<std::unique_ptr<detail::SteamWebApi>> api = nullptr;
    if (options.steam) api = detail::SteamWebApi::open(*options.steam);
    if (!api) return api.error();
    auto state = std::make_unique<State>(std::move(options));
    if (*api) state->steam.emplace(std::move(*api));
    return Gate{std::move(state)};
}

Gate::Gate(std::unique_ptr<State> state) : state_(std::move(state)) {}
Gate::~Gate() = default;
Gate::Gate(Gate&& other) noexcept = default;
Gate& Gate::operator=(Gate&& other) noexcept = default;

Verdict Gate::consider(const Applicant& applicant, WallTime now) {
    return state_->consider(applicant, now);
}

void Gate::set_ticket_key(const PublicKey& key) {
    state_->booth.key = key;
}

std::set<std::string, std::less<>>& Gate::bans() {
    return state_->bans;
}

void Gate::on_warning(std::function<void(std::string_view)> callback) {
    state_->on_warning = std::move(callback);
}

}  // namespace throng::online
