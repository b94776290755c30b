#include "limits/capped.hpp"
#include "transport/udp_wire.hpp"

namespace limits_test::handshakes {

using namespace udp_wire;
using HandshakeLimit = Capped<16>;

TEST_F(HandshakeLimit, ThoseThatStayHalfOpenPastItAreDroppedAndAPlayerStillJoins) {
    const std::size_t most = UdpListenOptions{}.max_half_open;
    ServerNode server = make_server();
    std::size_t welcomed = 0;
    for (std::size_t attempt = 1; attempt <= 4 * most; ++attempt) {
        const auto port = static_cast<std::uint16_t>(attempt);
        ClientNode stranger = make_client(address(10 + port % 4, port));
        welcomed += server.poll(Time{}, {proven_hello(stranger, server)}).size();
    }
    EXPECT_EQ(welcomed, most);
    EXPECT_EQ(server.drops().busy, 3 * most);

    ClientNode player = make_client();
    converse(player, server);
    EXPECT_THAT(server.log.connected, testing::SizeIs(1));
}

}  // namespace limits_test::handshakes
