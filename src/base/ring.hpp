#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hot.hpp"

namespace throng::detail {

/// A queue that allocates only when it reaches a new greatest size, which std::deque does not promise.
template <class T>
class Ring {
public:
    Ring() = default;
    /// `capacity` must be a power of two.
    explicit Ring(std::size_t capacity) : items_(capacity) {}

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    T& operator[](std::size_t index) { return items_[(head_ + index) & (items_.size() - 1)]; }
    const T& operator[](std::size_t index) const { return items_[(head_ + index) & (items_.size() - 1)]; }
    T& front() { return (*this)[0]; }
    const T& front() const { return (*this)[0]; }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }

    void push_back(T item) { extend() = std::move(item); }

    /// Adds an item that holds whatever was last in its place.
    T& extend() {
        if (size_ == items_.size()) grow();
        return (*this)[size_++];
    }

    void pop_front() {
        ++head_;
        --size_;
    }

    /// Fetches about `count` items from a position on, which may be past the last.
    void prefetch(std::size_t index, std::size_t count) const {
        if (items_.empty()) return;
        constexpr std::size_t step = std::max<std::size_t>(1, cache_line / sizeof(T));
        for (std::size_t i = 0; i < count + step; i += step) detail::prefetch(&(*this)[index + i]);
    }

    void clear() { size_ = 0; }

private:
    void grow() {
        std::vector<T> larger(std::max<std::size_t>(8, 2 * items_.size()));
        for (std::size_t i = 0; i < size_; ++i) larger[i] = std::move((*this)[i]);
        items_ = std::move(larger);
        head_ = 0;
    }

    std::vector<T> items_;
    std::uint32_t head_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace throng::detail
