#include "programs/key_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "programs/console.hpp"

namespace throng::programs {

Result<ServerKey> open_key(const std::optional<std::string>& file) {
    if (!file) return ServerKey::generate();
    Result<ServerKey> key = ServerKey::load_or_create(*file);
    // A group is left alone: it is how a service or a container is often given its secrets.
    struct stat status {};
    if (key && ::stat(file->c_str(), &status) == 0 && (status.st_mode & S_IROTH) != 0)
        log_warning(fmt::format("every user can read the key file '{}': restrict it with chmod 600", *file));
    return key;
}

}  // namespace throng::programs
