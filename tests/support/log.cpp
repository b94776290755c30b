#include "support/log.hpp"

#include <algorithm>

namespace test_game {

void say(World& world, Handle actor, const std::string& text) {
    Log& log = world.context<Log>();
    log.lines.push_back({actor, text});
    for (const Log::Reaction& reaction : log.reactions) {
        if (text.starts_with(reaction.start)) reaction.run(actor);
    }
}

void say(const Actor& actor, std::string text, std::initializer_list<std::int64_t> numbers) {
    for (const std::int64_t number : numbers) text.append(" ").append(std::to_string(number));
    say(actor.world(), actor.handle(), text);
}

Lines said(Side side, Handle actor, std::initializer_list<std::string_view> starts) {
    Lines found;
    for (const Log::Line& line : side.world.context<Log>().lines) {
        if (actor && line.actor != actor) continue;
        const auto fits = [&](std::string_view start) { return line.text.starts_with(start); };
        if (starts.size() == 0 || std::ranges::any_of(starts, fits)) found.push_back(line.text);
    }
    return found;
}

void forget(Side side) {
    side.world.context<Log>().lines.clear();
}

void when(Side side, std::string start, std::function<void(Handle)> reaction) {
    side.world.context<Log>().reactions.push_back({std::move(start), std::move(reaction)});
}

Lines numbered(const std::string& word, int count) {
    Lines lines;
    for (int number = 0; number < count; ++number) lines.push_back(word + " " + std::to_string(number));
    return lines;
}

}  // namespace test_game
