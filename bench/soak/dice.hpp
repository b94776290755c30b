#pragma once

#include <initializer_list>
#include <iterator>

#include "bench/soak/values.hpp"
#include "bench/workload/random.hpp"

namespace throng::bench::soak {

/// Never draw twice among the arguments of one call: compilers differ in their order, and a seed must not.
class Dice : public Random {
public:
    using Random::Random;

    std::size_t below(std::size_t limit) {
        return static_cast<std::size_t>(integer(0, static_cast<int>(limit) - 1));
    }
    bool one_in(std::size_t count) { return below(count) == 0; }

    template <class T>
    T any_of(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }

    Spot spot(int reach) { return {integer(-reach, reach), integer(-reach, reach)}; }
};

}  // namespace throng::bench::soak
