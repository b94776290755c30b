#include "arena/rules/bout.hpp"

#include "arena/rules/deathmatch.hpp"
#include "arena/rules/text.hpp"

namespace throng::arena {

void Bout::announce(Notice notice) const {
    // A client trusts no server with its screen.
    notice.who = clean_text(notice.who, longest_player_name);
    notice.what = clean_text(notice.what, longest_chat);
    stage_of(*this).on_notice(notice);
}

void Contender::take_level(const std::vector<std::byte>& text) {
    Stage& stage = stage_of(*this);
    const auto map =
        parse_map({reinterpret_cast<const char*>(text.data()), text.size()}, "the server's level");
    if (!map) {
        stage.map_error = map.error();
        return;
    }
    stage.map = *map;
    call<&Contender::has_level>(*this);
}

void Contender::has_level() {
    stage_of(*this).referee->let_in(*this);
}

void Contender::say(const std::string& words) {  // NOLINT(*-make-member-function-const): a call
    const std::string clean = clean_text(words, longest_chat);
    if (!clean.empty()) stage_of(*this).referee->announce({Notice::Kind::chat, name, clean});
}

void Contender::choose_guidance(Guidance guidance) {  // NOLINT(*-make-member-function-const): a call
    stage_of(*this).referee->choose_guidance(guidance);
}

Ref<Bout> find_bout(World& world) {
    Ref<Bout> found;
    world.each<Bout>([&](Bout& bout) { found = ref_to(bout); });
    return found;
}

Ref<Contender> find_own_contender(World& world) {
    Ref<Contender> found;
    world.each<Contender>([&](Contender& contender) {
        if (world.owns(contender.handle())) found = ref_to(contender);
    });
    return found;
}

}  // namespace throng::arena
