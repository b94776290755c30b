#pragma once

#include <throng/base/bytes.hpp>

#include <algorithm>
#include <vector>

namespace throng::detail {

/// Runs of bytes that are written one after another and dropped together. It keeps its memory, and may move
/// when it grows, so runs are known by their offsets.
class ByteArena {
public:
    struct Run {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    ByteArena() = default;
    explicit ByteArena(std::size_t capacity) : bytes_(capacity) {}

    /// Room at the end, of which `commit` keeps a part.
    std::span<std::byte> reserve(std::size_t size) {
        if (used_ + size > bytes_.size()) bytes_.resize(std::max(used_ + size, 2 * bytes_.size()));
        return std::span{bytes_}.subspan(used_, size);
    }

    Run commit(std::size_t size) {
        used_ += size;
        return {used_ - size, size};
    }

    Run append(Bytes bytes) {
        // Unlike that of the ranges, this copy becomes a memmove.
        std::copy_n(bytes.data(), bytes.size(), reserve(bytes.size()).data());
        return commit(bytes.size());
    }

    Bytes operator[](Run run) const { return Bytes{bytes_}.subspan(run.offset, run.size); }

    std::size_t size() const { return used_; }
    void clear() { used_ = 0; }

private:
    std::vector<std::byte> bytes_;
    std::size_t used_ = 0;
};

}  // namespace throng::detail
