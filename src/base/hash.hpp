#pragma once

#include <throng/base/bytes.hpp>

#include <cstdint>

namespace throng::detail {

/// FNV-1a in 64 bits. It tells honest versions apart, and is no defence against a forger.
class Hash {
public:
    void add(Bytes bytes) {
        for (const std::byte byte : bytes) add_byte(static_cast<std::uint8_t>(byte));
    }
    void add(std::uint32_t word) {
        for (unsigned shift = 0; shift < 32; shift += 8) add_byte(static_cast<std::uint8_t>(word >> shift));
    }

    std::uint64_t value() const { return value_; }

private:
    void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001b3; }

    std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace throng::detail
