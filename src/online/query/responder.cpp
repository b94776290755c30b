#include "online/query/responder.hpp"

#include <fmt/core.h>
#include <throng/online/rate_limiter.hpp>
#include <throng/transport/clock.hpp>

#include <boost/asio/ip/v6_only.hpp>

#include "online/fields.hpp"
#include "online/query/a2s.hpp"
#include "online/query/sockets.hpp"
#include "online/secrets.hpp"

namespace throng::online::detail {
namespace {

/// A challenge holds for one to two of these.
constexpr Duration challenge_period = std::chrono::seconds{30};
constexpr Duration answer_interval = std::chrono::milliseconds{10};
constexpr int answers_at_once = 200;

class SocketResponder final : public Responder {
public:
    Result<> start(const Udp::endpoint& wanted) {
        SocketError error = open_socket(socket_, wanted.protocol());
        if (!error && wanted.address().is_v6()) socket_.set_option(asio::ip::v6_only{false}, error);
        if (!error) socket_.bind(wanted, error);
        if (!error) local_ = socket_.local_endpoint(error);
        if (error) return Error{error.message()};
        receive();
        thread_.emplace(context_);
        return {};
    }

    void answer_with(Replies replies) override {
        asio::post(context_, [this, fresh = std::move(replies)]() mutable { replies_ = std::move(fresh); });
    }

    std::string address() const override { return to_text(local_); }
    std::uint16_t port() const override { return local_.port(); }
    std::string ip() const override { return local_.address().to_string(); }

private:
    void receive() {
        socket_.async_receive_from(
            asio::buffer(datagram_), sender_, [this](SocketError error, std::size_t size) {
                const auto request = a2s::read_request({datagram_.data(), error ? 0 : size});
                if (request) answer(*request, steady_now());
                receive();
            });
    }

    /// It keeps nothing of a sender that has not proved its address.
    void answer(const a2s::Request& request, Time now) {
        const std::string& reply = replies_[static_cast<std::size_t>(request.topic)];
        if (reply.empty()) return;
        const std::uint32_t challenge = challenge_at(now);
        if (request.challenge != challenge && request.challenge != challenge_at(now - challenge_period))
            return send(a2s::write_challenge(challenge));
        if (!limiter_.take(host_of(to_text(sender_)), now)) return;
        for (const std::string& part : a2s::split(reply, ++replies_sent_)) send(part);
    }

    /// Clients ask for one with 0 or with all ones, so it is neither.
    std::uint32_t challenge_at(Time now) const {
        std::string subject = sender_.address().to_string();
        put(subject, now.time_since_epoch() / challenge_period);
        return FieldReader{short_mac(subject, secret_)}.get<std::uint32_t>() % (a2s::no_challenge - 1) + 1;
    }

    void send(const std::string& datagram) {
        SocketError ignored;
        socket_.send_to(asio::buffer(datagram), sender_, 0, ignored);
    }

    asio::io_context context_{1};
    Udp::socket socket_{context_};
    Udp::endpoint local_;
    Udp::endpoint sender_;
    std::array<char, a2s::largest_datagram> datagram_{};
    Replies replies_;
    std::uint32_t replies_sent_ = 0;
    std::string secret_ = random_bytes(16);
    RateLimiter limiter_{answer_interval, answers_at_once};
    std::optional<SocketThread> thread_;
};

}  // namespace

Result<std::unique_ptr<Responder>> Responder::listen(std::string_view address) {
    const Result<Udp::endpoint> wanted = parse_endpoint(address);
    if (!wanted) return Error{"cannot answer queries: " + wanted.error().message};
    auto responder = std::make_unique<SocketResponder>();
    if (const Result<> started = responder->start(*wanted); !started)
        return Error{fmt::format("cannot answer queries on '{}': {}", address, started.error().message)};
    return std::unique_ptr<Responder>{std::move(responder)};
}

}  // namespace throng::online::detail
