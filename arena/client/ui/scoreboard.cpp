#include "arena/client/ui/scoreboard.hpp"

#include <fmt/core.h>

#include "arena/rules/text.hpp"

namespace throng::arena::client {
namespace {

constexpr float board_width = 560;
constexpr float board_row = 26;
constexpr std::size_t most_board_rows = 16;

void draw_board_row(const Canvas& canvas, glm::vec2 at, const std::array<std::string, 5>& cells,
                    Colour colour) {
    const Lettering figures{.colour = colour, .align = Lettering::Align::right};
    canvas.text(at + glm::vec2{40, 5}, cells[0], figures);
    canvas.text(at + glm::vec2{70, 5}, cells[1], {.colour = colour});
    canvas.text(at + glm::vec2{380, 5}, cells[2], figures);
    canvas.text(at + glm::vec2{465, 5}, cells[3], figures);
    canvas.text(at + glm::vec2{540, 5}, cells[4], figures);
}

std::string board_title(const Frame& frame, const Bout& bout) {
    if (bout.playing) return frame.map.name.empty() ? "Deathmatch" : frame.map.name;
    return bout.winner.empty() ? "A draw" : shown_name(bout.winner) + " wins";
}

std::string board_subtitle(const Frame& frame, const Bout& bout) {
    if (!bout.playing) return fmt::format("Next match in {}", seconds_until(bout.ends_at, frame.world));
    return bout.frag_limit != 0 ? fmt::format("First to {} frags", bout.frag_limit) : "No frag limit";
}

}  // namespace

std::string shown_name(const std::string& name) {
    return clean_text(name, longest_player_name);
}

int seconds_until(Tick tick, const World& world) {
    return tick > world.tick() ? static_cast<int>((tick - world.tick() - 1) / ticks_per_second) + 1 : 0;
}

std::vector<const Contender*> ranking(World& world) {
    std::vector<const Contender*> all;
    world.each<Contender>([&](const Contender& contender) { all.push_back(&contender); });
    std::ranges::sort(all, [](const Contender* a, const Contender* b) {
        return std::tuple{b->frags, a->deaths, a->handle()} < std::tuple{a->frags, b->deaths, b->handle()};
    });
    return all;
}

void draw_scoreboard(const Canvas& canvas, const Frame& frame, const Bout& bout) {
    const std::vector<const Contender*> all = ranking(frame.world);
    const float height = 124 + board_row * static_cast<float>(std::min(all.size(), most_board_rows + 1));
    glm::vec2 at = canvas.middle() - glm::vec2{board_width, height + 30} / 2.0F;
    canvas.rectangle(at, {board_width, height}, panel_colour, 0.82F);
    canvas.text({canvas.middle().x, at.y + 14}, board_title(frame, bout),
                {32, amber, Lettering::Align::centre});
    canvas.text({canvas.middle().x, at.y + 52}, board_subtitle(frame, bout),
                {16, muted, Lettering::Align::centre});
    at.y += 84;
    draw_board_row(canvas, at, {"", "Name", "Frags", "Deaths", "Ping"}, muted);
    for (std::size_t rank = 0; rank < all.size(); ++rank) {
        const Contender& each = *all[rank];
        const bool is_own = each.handle() == frame.contender.handle();
        if (rank >= most_board_rows && !is_own) continue;
        at.y += board_row;
        if (is_own) canvas.rectangle(at, {board_width, board_row}, white, 0.14F);
        canvas.rectangle(at + glm::vec2{50, 7}, {12, 12}, colour_of_contender(each.handle()));
        draw_board_row(canvas, at,
                       {std::to_string(rank + 1), shown_name(each.name), std::to_string(each.frags),
                        std::to_string(each.deaths), each.ping != 0 ? std::to_string(each.ping) : "-"},
                       white);
    }
}

}  // namespace throng::arena::client
