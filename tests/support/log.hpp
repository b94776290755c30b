#pragma once

#include <throng/session/client.hpp>

namespace test_game {

using namespace throng;

/// The context of every world of a `Stage`: what its callbacks said, in order.
struct Log {
    struct Line {
        Handle actor;
        std::string text;
    };
    struct Reaction {
        std::string start;
        std::function<void(Handle)> run;
    };

    std::vector<Line> lines;
    std::vector<Reaction> reactions;
};

/// The server's world or a client's.
struct Side {
    Side(World& given) : world(given) {}
    Side(Client& client) : world(client.world()) {}

    World& world;
};

using Lines = std::vector<std::string>;

void say(World& world, Handle actor, const std::string& text);
/// Writes a line such as "tell 7".
void say(const Actor& actor, std::string text, std::initializer_list<std::int64_t> numbers = {});

/// The lines of one actor, or with an empty handle of all, that start in one of these ways, or in any.
Lines said(Side side, Handle actor = {}, std::initializer_list<std::string_view> starts = {});
void forget(Side side);

/// Runs `reaction` inside each callback that says a line with this start.
void when(Side side, std::string start, std::function<void(Handle)> reaction);

/// "word 0", "word 1" and so on.
Lines numbered(const std::string& word, int count);

}  // namespace test_game
