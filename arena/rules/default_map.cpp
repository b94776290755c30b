#include "arena/rules/default_map.hpp"

namespace throng::arena {

Result<std::shared_ptr<const Map>> default_map() {
    constexpr std::string_view text =
#include "foundry.inc"
        ;
    return parse_map(text, "foundry.level");
}

}  // namespace throng::arena
