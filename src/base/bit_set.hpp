#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::detail {

/// Calls `visit(number)` for each bit that is set, in rising order.
template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
    for (std::uint32_t index = 0; index < words.size(); ++index) {
        for (std::uint64_t word = words[index]; word != 0; word &= word - 1)
            visit(index * 64 + static_cast<std::uint32_t>(std::countr_zero(word)));
    }
}

/// A set of small numbers that can be combined with another, and walked, a word at a time.
class BitSet {
public:
    /// Makes room for numbers under `size`.
    void grow(std::size_t size) {
        if (size > words_.size() * word_bits) words_.resize((size + word_bits - 1) / word_bits);
    }

    void insert(std::uint32_t number) { words_[number / word_bits] |= bit(number); }
    void erase(std::uint32_t number) { words_[number / word_bits] &= ~bit(number); }
    void set(std::uint32_t number, bool member) { member ? insert(number) : erase(number); }
    void clear() { std::ranges::fill(words_, 0); }

    bool contains(std::uint32_t number) const { return (words_[number / word_bits] & bit(number)) != 0; }
    /// Whether it has any, or all, of the numbers from `first` to `last`, both included.
    bool any_in(std::uint32_t first, std::uint32_t last) const { return any_differs(first, last, 0); }
    bool has_all_in(std::uint32_t first, std::uint32_t last) const {
        return !any_differs(first, last, ~std::uint64_t{0});
    }
    /// The least number from `first` on, or `none`.
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    std::uint32_t next(std::uint32_t first) const {
        if (first / word_bits >= words_.size()) return none;
        auto word = words_.begin() + first / word_bits;
        std::uint64_t bits = *word & ~(bit(first) - 1);
        if (bits == 0) {
            word = std::find_if(word + 1, words_.end(), [](std::uint64_t each) { return each != 0; });
            if (word == words_.end()) return none;
            bits = *word;
        }
        return static_cast<std::uint32_t>((word - words_.begin()) * word_bits + std::countr_zero(bits));
    }
    /// The other must have no more room than this one.
    void insert_all(const BitSet& other) {
        for (std::size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
    }

    std::span<std::uint64_t> words() { return words_; }
    std::span<const std::uint64_t> words() const { return words_; }

    /// In rising order. `visit` may erase the number that it is given.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_bit(words_, visit);
    }

private:
    static constexpr std::uint32_t word_bits = 64;
    static constexpr std::uint64_t bit(std::uint32_t number) {
        return std::uint64_t{1} << (number % word_bits);
    }

    bool any_differs(std::uint32_t first, std::uint32_t last, std::uint64_t pattern) const {
        std::uint64_t found = (words_[first / word_bits] ^ pattern) & ~(bit(first) - 1);
        for (std::uint32_t word = first / word_bits; word < last / word_bits;
             found = words_[++word] ^ pattern) {
            if (found != 0) return true;
        }
        return (found & (2 * bit(last) - 1)) != 0;
    }

    std::vector<std::uint64_t> words_;
};

}  // namespace throng::detail
