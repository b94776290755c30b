#pragma once

#include <array>

#include "arena/server/game.hpp"

namespace throng::arena {

/// In the order of `Mode`.
inline constexpr std::array<std::string_view, 3> mode_names{"deathmatch", "battle", "walk"};
inline constexpr int most_threads = 256;

/// What an operator chose, by flags or in a file. What was not chosen is empty.
struct Settings {
    std::optional<std::string> listen;
    std::optional<std::string> name;
    std::optional<std::string> key_file;
    std::optional<std::string> level_file;
    std::optional<Mode> mode;
    std::optional<int> max_players;
    std::optional<int> npcs;
    std::optional<int> threads;
    /// Only a file has these.
    DeathmatchOptions deathmatch;
    bool has_deathmatch_section = false;
};

/// The file's settings, but for those that flags give.
Settings overridden(Settings file, const Settings& flags);

struct Plan {
    GameOptions game;
    int max_players = most_players;
};

/// Fills in the defaults, reads the level, and refuses settings that contradict each other.
Result<Plan> make_plan(const Settings& settings);

}  // namespace throng::arena
