#pragma once

#include <throng/base/bytes.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace throng::detail {

/// Text that is safe in a log: valid UTF-8 of at most `max_bytes`, with control characters turned to spaces.
std::string printable(std::string_view text, std::size_t max_bytes);

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};  // NOLINT(*-reinterpret-cast)
}

}  // namespace throng::detail
