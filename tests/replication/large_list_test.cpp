#include <random>

#include "support/staging.hpp"

namespace large_list_test {

using namespace test_game;

struct Walker : Actor {
    Vec position;

    static constexpr auto replication() {
        return describe<Walker>("Walker",
                                field<&Walker::position>("position", quantize(-512, 512, 0.01), location,
                                                         background(quantize(-512, 512, 1))));
    }
};

struct Ledger : Actor {
    static constexpr std::uint32_t size = megabyte / 32;

    std::vector<std::array<std::uint32_t, 8>> entries;

    static constexpr auto replication() {
        return describe<Ledger>("Ledger", field<&Ledger::entries>("entries", max_items(2 * size)));
    }
};

/// A megabyte of noise, which no code can shorten.
struct LargeList : testing::Test, Stage {
    static constexpr std::uint64_t budget = 2'000'000;

    LargeList()
        : Stage({.conditions = {.delay = 50ms, .loss = 0.05}}, seeded({.bits_per_second = budget}),
                Schema::of<Walker, Ledger>()) {
        while (ledger->entries.size() < Ledger::size) ledger->entries.push_back(noise());
    }

    std::array<std::uint32_t, 8> noise() {
        std::array<std::uint32_t, 8> entry{};
        for (std::uint32_t& word : entry) word = static_cast<std::uint32_t>(random());
        return entry;
    }

    void edit() {
        auto& entries = ledger->entries;
        entries[random() % entries.size()] = noise();
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(random() % entries.size()));
        entries.push_back(noise());
    }

    std::mt19937 random{1};
    Ref<Ledger> ledger = world().spawn<Ledger>();
};

TEST_F(LargeList, StreamsInWithTwentyThousandActorsWithinTheCapAfterTheJoinersOwnAndSettles) {
    for (int count = 0; count < 20'000; ++count)
        world().spawn(Walker{.position = {static_cast<float>(count % 500), static_cast<float>(count % 41)}});
    Ref<Walker> own;
    server().on_join([&](PlayerId player) { world().possess(own = world().spawn<Walker>(), player); });
    server().on_tick([&](Step) { edit(); });
    advance(2);

    Client& client = knock();
    ASSERT_TRUE(advance_until([&] { return holds(client, own); }, second));
    EXPECT_LT(client.world().count<Walker>(), 2000U);
    EXPECT_FALSE(holds(client, ledger));

    const auto has_all = [&] { return holds(client, ledger) && client.world().count<Walker>() == 20'001; };
    for (int seconds = 0; seconds < 15 && !has_all(); ++seconds) {
        const float x = ++own->position.x;
        EXPECT_LE(8 * bytes_down_during(second, client), budget + budget / 10);
        EXPECT_EQ(on<Walker>(client, own).position.x, x);
    }
    ASSERT_TRUE(has_all());
    EXPECT_THAT(on<Ledger>(client, ledger).entries, SizeIs(Ledger::size));

    server().on_tick({});
    settle();
    EXPECT_TRUE(on<Ledger>(client, ledger).entries == ledger->entries);
    EXPECT_LT(bytes_down_during(second, client), 200U);
}

TEST_F(LargeList, ThatIsRewrittenFasterThanTheLinkCarriesItPilesNothingUp) {
    Client& client = join();
    for (int round = 0; round < 20; ++round) {
        for (auto& entry : ledger->entries) entry[0] = static_cast<std::uint32_t>(random());
        advance(3);
        ASSERT_LT(server().stats(client.player()).link.queued_bytes, 3 * megabyte);
    }
    const auto is_equal = [&] {
        return holds(client, ledger) && on<Ledger>(client, ledger).entries == ledger->entries;
    };
    for (int seconds = 0; seconds < 30 && !is_equal(); ++seconds) advance(second);
    EXPECT_TRUE(is_equal());
}

}  // namespace large_list_test
