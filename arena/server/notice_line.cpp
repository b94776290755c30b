#include "arena/server/notice_line.hpp"

#include <fmt/core.h>

#include "arena/rules/fighter.hpp"

namespace throng::arena {

std::string notice_line(const Notice& notice) {
    switch (notice.kind) {
        case Notice::Kind::chat: return fmt::format("chat: {}: {}", notice.who, notice.what);
        case Notice::Kind::joined: return "joined: " + notice.who;
        case Notice::Kind::left: return "left: " + notice.who;
        case Notice::Kind::kill: break;
    }
    if (notice.who.empty()) return fmt::format("kill: {} died", notice.what);
    return fmt::format("kill: {} fragged {} with the {}", notice.who, notice.what,
                       traits_of(notice.weapon).name);
}

}  // namespace throng::arena
