#pragma once

#include <cstdint>
#include <vector>

#include "arena/rules/stage.hpp"

namespace throng::arena::client {

inline constexpr int sample_rate = 44100;
inline constexpr std::size_t cue_kind_count = static_cast<std::size_t>(Cue::Kind::died) + 1;

/// Left and right in turn.
using Samples = std::vector<std::int16_t>;

Samples sound_of(Cue::Kind kind);
Samples rifle_sound();
/// Tells a shooter that it has hit.
Samples hit_marker_sound();

}  // namespace throng::arena::client
