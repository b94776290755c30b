#include <throng/transport/clock.hpp>

namespace throng {

Time steady_now() {
    return std::chrono::steady_clock::now();
}

}  // namespace throng
