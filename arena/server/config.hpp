#pragma once

#include "arena/server/settings.hpp"

namespace throng::arena {

/// Reads TOML, as in arena/server.toml. An error starts with the path and the line. Files that the text
/// names are taken from the folder of that path.
Result<Settings> parse_config(std::string_view text, const std::string& path);

Result<Settings> load_config(const std::string& path);

}  // namespace throng::arena
