#pragma once

#include <throng/base/result.hpp>

#include <span>
#include <string>
#include <string_view>

namespace throng::arena {

/// Makes any bytes fit for a screen or a log: valid UTF-8 on one line, with nothing that steers a terminal or
/// turns the direction of writing, without spaces at its ends, and cut at a whole character.
std::string clean_text(std::string_view text, std::size_t max_bytes);

/// As in `unknown key "nmae": did you mean "name"?`, or with a list of the known ones if none is near.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known);

/// Refuses a file with a NUL in it, as one in UTF-16 has. The error starts with the source and the line.
Result<> check_is_text(std::string_view content, std::string_view source);

}  // namespace throng::arena
