#pragma once

#include "transport/udp/endpoint.hpp"
#include "transport/udp/messages.hpp"

namespace throng::detail::udp {

/// Makes and checks proofs of address, without remembering any.
class Cookies {
public:
    static constexpr Duration lifetime = std::chrono::seconds{10};

    Cookies() { fill_random(key_.bytes); }

    Cookie issue(const Endpoint& client, const PublicKey& ephemeral, Time now) const {
        Cookie cookie;
        store_little_endian(cookie.expiry, (now + lifetime).time_since_epoch().count());
        return signed_copy(cookie, client, ephemeral);
    }

    bool is_valid(const Cookie& cookie, const Endpoint& client, const PublicKey& ephemeral, Time now) const {
        const Time expiry{Duration{static_cast<Time::rep>(load_little_endian(cookie.expiry))}};
        return now < expiry && equal_in_constant_time(cookie.mac, signed_copy(cookie, client, ephemeral).mac);
    }

private:
    Cookie signed_copy(Cookie cookie, const Endpoint& client, const PublicKey& ephemeral) const {
        ByteArray<sizeof client.port> port;
        store_little_endian(port, client.port);
        blake2b(cookie.mac, {cookie.expiry, bytes_of(client.ip), port, ephemeral.bytes}, key_.bytes);
        return cookie;
    }

    Key key_;
};

}  // namespace throng::detail::udp
