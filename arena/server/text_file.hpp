#pragma once

#include <throng/base/result.hpp>

#include <string_view>

namespace throng::arena {

/// The bytes of a file that is no longer than `max_bytes`. `kind` names it in an error, as in "level".
Result<std::string> read_text_file(const std::string& path, std::string_view kind, std::size_t max_bytes);

}  // namespace throng::arena
