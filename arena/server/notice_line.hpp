#pragma once

#include "arena/rules/stage.hpp"

namespace throng::arena {

/// A notice as a line of the server's log. It starts with its kind, so that no name or chat can pass for
/// another kind of line.
std::string notice_line(const Notice& notice);

}  // namespace throng::arena
