#pragma once

#include <throng/gameplay/shot.hpp>

#include <vector>

namespace throng::detail {

/// A target's client hears of a hit twice: by a call, and as every observer does. Either can come first, also
/// after the actor has changed hands, and only the first counts.
class HitEchoes {
public:
    /// True for the first of the two.
    bool is_first(const ShotLine& shot, bool by_call);
    /// How many of some hits that were observed without their data no call has told of.
    unsigned without_echoes(unsigned count);

private:
    struct Heard {
        Handle shooter;
        std::uint32_t number;
        std::uint8_t stage;
        bool by_call;
    };

    /// Those that have been heard once, from the oldest on.
    std::vector<Heard> heard_;
};

}  // namespace throng::detail
