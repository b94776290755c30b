#pragma once

#include "support/stage.hpp"
#include "support/testing.hpp"

namespace test_game {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using testing::UnorderedElementsAre;

inline auto every_setting() {
    return testing::ValuesIn(settings);
}

inline auto between(int least, int most) {
    return AllOf(Ge(least), Le(most));
}

/// `--gtest_random_seed=N` runs the same tests with other losses.
inline RigOptions seeded(const ServerOptions& server = {}) {
    return {.server = server, .seed = 1 + static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
}

/// A test's own type names its tiers but has no location, which leaves it untiered. This gives it one.
template <class T>
struct Located : T {
    Vec place;

    static constexpr auto replication() {
        return describe<Located>(T::located_name, inherit<T>,
                                 field<&Located::place>("place", quantize(-512, 512, 1), location));
    }
};

/// For what must hold in every setting: each test runs once for each, with two players.
struct StageTest : testing::TestWithParam<Setting>, Stage {
    explicit StageTest(const Schema& schema = cast_schema(), const ServerOptions& options = {})
        : Stage(GetParam(), seeded(options), schema) {
        advance(second / 2);
    }

    template <class T>
    static Schema schema_with_located() {
        return Schema::of<T, Located<T>>();
    }

    template <class T>
    Ref<T> spawn_own(const T& initial = {}, const SpawnOptions& options = {}) {
        if (tiered()) return world().spawn(Located<T>{initial}, options);
        return world().spawn(initial, options);
    }

    SpawnOptions alices() const { return {.owner = alice.player()}; }

    Client& alice = join();
    Client& bob = join();
};

}  // namespace test_game
