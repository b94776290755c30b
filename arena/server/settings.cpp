#include "arena/server/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/rules/default_map.hpp"
#include "arena/server/text_file.hpp"

namespace throng::arena {
namespace {

Result<std::shared_ptr<const Map>> load_map(const std::optional<std::string>& file) {
    if (!file) return default_map();
    const Result<std::string> text = read_text_file(*file, "level", longest_level);
    if (!text) return text.error();
    return parse_map(*text, *file);
}

Result<Plan> plan_deathmatch(const Settings& settings, GameOptions game) {
    Result<std::shared_ptr<const Map>> map = load_map(settings.level_file);
    if (!map) return map.error();
    game.map = *map;
    // A server takes at least one player. If the bots leave no room, the game turns that one away.
    const int room = std::max(most_contenders - game.npcs, 1);
    return Plan{std::move(game), std::min(settings.max_players.value_or(room), room)};
}

}  // namespace

Settings overridden(Settings file, const Settings& flags) {
    const auto take = [&](auto member) {
        if (flags.*member) file.*member = flags.*member;
    };
    for (const auto text : {&Settings::listen, &Settings::name, &Settings::key_file, &Settings::level_file})
        take(text);
    for (const auto number : {&Settings::max_players, &Settings::npcs, &Settings::threads}) take(number);
    take(&Settings::mode);
    return file;
}

Result<Plan> make_plan(const Settings& settings) {
    const int npcs = settings.npcs.value_or(0);
    const bool is_crowd = std::max(npcs, settings.max_players.value_or(0)) > most_contenders;
    const GameOptions game{.mode = settings.mode.value_or(is_crowd ? Mode::walk : Mode::deathmatch),
                           .name = settings.name.value_or("Arena"),
                           .npcs = npcs,
                           .deathmatch = settings.deathmatch};
    if (game.name.size() > longest_name)
        return Error{fmt::format("--name takes at most {} bytes", longest_name)};
    if (game.mode == Mode::walk && settings.level_file) {
        return Error{fmt::format("only a deathmatch has a level, and it holds at most {} players and bots",
                                 most_contenders)};
    }
    if (game.mode == Mode::walk) return Plan{game, settings.max_players.value_or(most_players)};
    if (!is_crowd) return plan_deathmatch(settings, game);
    return Error{
        fmt::format("a deathmatch holds at most {} players and bots: lower --npcs and --max-players, "
                    "or use --mode walk",
                    most_contenders)};
}

}  // namespace throng::arena
