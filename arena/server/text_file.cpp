#include "arena/server/text_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace throng::arena {

Result<std::string> read_text_file(const std::string& path, std::string_view kind, std::size_t max_bytes) {
    const auto failure = [&](const std::string& cause) {
        return Error{fmt::format("cannot read the {} '{}': {}", kind, path, cause)};
    };
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file{std::fopen(path.c_str(), "rb"), close};
    if (!file) return failure(std::generic_category().message(errno));
    std::string text(max_bytes + 1, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    if (std::ferror(file.get()) != 0) return failure(std::generic_category().message(errno));
    if (text.size() > max_bytes) return failure(fmt::format("it is longer than {} KB", max_bytes >> 10));
    return text;
}

}  // namespace throng::arena
