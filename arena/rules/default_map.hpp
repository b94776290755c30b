#pragma once

#include "arena/rules/map.hpp"

namespace throng::arena {

/// arena/levels/foundry.level, as it was when the program was built.
Result<std::shared_ptr<const Map>> default_map();

}  // namespace throng::arena
