#pragma once

#include <throng/transport/keys.hpp>

#include <optional>
#include <string>

namespace throng::programs {

/// The key for `--key`, or without that a new one. It logs a warning if every user can read the file.
Result<ServerKey> open_key(const std::optional<std::string>& file);

}  // namespace throng::programs
