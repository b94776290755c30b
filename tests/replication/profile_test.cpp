#include "support/testing.hpp"

namespace profile_test {

using namespace test_game;

template <class Entry>
const Entry& named(const std::vector<Entry>& entries, std::string_view name) {
    return *std::ranges::find(entries, name, &Entry::name);
}

TEST(Profile, CountsNothingUntilItIsOnAndThenEachTypeFieldAndCall) {
    Scene scene;
    Client& client = scene.join_at({});
    const auto soldier = scene.spawn<Soldier>({}, client.player());
    scene.spawn<Barrel>();
    scene.advance(2 * second);
    EXPECT_THAT(client.profile().types, IsEmpty());

    client.set_profiling(true);
    const std::uint64_t bytes_before = client.stats().link.bytes_received;
    for (int tick = 0; tick < 100; ++tick) {
        soldier->position.x += 0.37F * static_cast<float>(tick % 5);
        call<&Piece::whisper>(soldier, tick);
        scene.advance();
    }
    const Profile::Type& soldiers = named(client.profile().types, "Soldier");
    const std::uint64_t position = named(soldiers.fields, "position").bits;
    const std::uint64_t whisper = named(soldiers.calls, "whisper").bits;
    EXPECT_GT(position, 500U);
    EXPECT_GT(whisper, 95U * 32);
    EXPECT_EQ(named(soldiers.fields, "health").bits + named(soldiers.calls, "tell").bits, 0U);
    EXPECT_EQ(named(client.profile().types, "Barrel").bits, 0U);
    EXPECT_GT(soldiers.bits, position + whisper);
    EXPECT_LT(soldiers.bits, 8 * (client.stats().link.bytes_received - bytes_before));

    client.set_profiling(false);
    scene.advance();
    EXPECT_THAT(client.profile().types, IsEmpty());
}

}  // namespace profile_test
