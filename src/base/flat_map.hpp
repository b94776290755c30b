#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace throng::detail {

/// A hash map from 32-bit keys (any but all ones) that allocates only when it reaches a new greatest size,
/// where std::unordered_map allocates for every item. Inserting or erasing moves the values.
template <class Value>
class FlatMap {
public:
    std::size_t size() const { return size_; }

    Value* find(std::uint32_t key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

    const Value* find(std::uint32_t key) const {
        if (size_ == 0 || key == unused) return nullptr;
        const Entry& entry = entries_[position_of(key)];
        return entry.key == key ? &entry.value : nullptr;
    }

    Value& operator[](std::uint32_t key) {
        if (2 * (size_ + 1) > entries_.size()) grow();
        Entry& entry = entries_[position_of(key)];
        if (entry.key == unused) {
            entry.key = key;
            ++size_;
        }
        return entry.value;
    }

    void erase(std::uint32_t key) {
        if (!find(key)) return;
        // Later entries of the run move back over the hole, so that no tombstone is needed.
        std::size_t hole = position_of(key);
        for (std::size_t next = wrap(hole + 1); entries_[next].key != unused; next = wrap(next + 1)) {
            if (wrap(next - home_of(entries_[next].key)) < wrap(next - hole)) continue;
            entries_[hole] = std::move(entries_[next]);
            hole = next;
        }
        entries_[hole] = Entry{};
        --size_;
    }

    /// Calls `visit(key, value)` for each item. It must not insert or erase.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.key != unused) visit(entry.key, entry.value);
        }
    }

private:
    static constexpr std::uint32_t unused = ~std::uint32_t{0};

    struct Entry {
        std::uint32_t key = unused;
        Value value{};
    };

    std::size_t wrap(std::size_t position) const { return position & (entries_.size() - 1); }

    std::size_t home_of(std::uint32_t key) const {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        return static_cast<std::size_t>((key * golden_ratio) >> (64 - std::countr_zero(entries_.size())));
    }

    std::size_t position_of(std::uint32_t key) const {
        std::size_t position = home_of(key);
        while (entries_[position].key != key && entries_[position].key != unused)
            position = wrap(position + 1);
        return position;
    }

    void grow() {
        auto old = std::exchange(entries_, std::vector<Entry>(std::max<std::size_t>(8, 2 * entries_.size())));
        for (Entry& entry : old) {
            if (entry.key != unused) entries_[position_of(entry.key)] = std::move(entry);
        }
    }

    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

}  // namespace throng::detail
