#pragma once

#include <throng/base/bytes.hpp>
#include <throng/wire/codec.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace throng {
namespace detail {

template <class T>
concept Blob = std::same_as<T, std::string> || std::same_as<T, std::vector<std::byte>> ||
    std::same_as<T, std::vector<std::uint8_t>>;

/// A bounded run of bytes. As lanes it is a count of words, the words, and how many bytes of the last are
/// padding.
struct BlobFormat {
    std::uint32_t max_bytes = 0;
    bool text = false;

    constexpr std::uint32_t max_words() const { return (max_bytes + 3) / 4; }

    constexpr void lanes(LaneList& list) const {
        list.add({.max = 3});
        list.add({.max = max_words(), .item_lanes = 1});
        for (std::uint32_t i = 0; i < max_words(); ++i) list.add({.max = ~std::uint32_t{0}});
        list.depends_on(text ? max_bytes : -static_cast<double>(max_bytes));
    }

    /// The longest start of `bytes` that may be sent.
    Bytes sendable(Bytes bytes) const;

    void encode(Bytes bytes, LaneWriter& out) const;
    /// Reads the length. `read_bytes` must follow, with room for that many.
    std::size_t read_length(LaneReader& in) const;
    /// False, and a rejection, if the bytes are not valid.
    bool read_bytes(LaneReader& in, std::span<std::byte> bytes) const;
};

template <class Array, class Element, std::size_t Size, class F>
class ArrayCodec {
public:
    constexpr explicit ArrayCodec(F format) : element_(make_codec<Element>(format)) {}

    constexpr void lanes(LaneList& list) const {
        for (std::size_t i = 0; i < Size; ++i) element_.lanes(list);
    }
    void encode(const Array& array, LaneWriter& out) const {
        for (const Element& element : array) element_.encode(element, out);
    }
    void decode(LaneReader& in, Array& array) const {
        for (Element& element : array) element_.decode(in, element);
    }
    void blend(Blender& parts, Array& array) const
        requires(std::is_class_v<Array>&& Blends<Codec<Element, F>, Element>) {
        for (Element& element : array) element_.blend(parts, element);
    }
    constexpr double step() const { return step_of(element_); }

private:
    Codec<Element, F> element_;
};

}  // namespace detail

template <detail::Blob T>
struct Codec<T, MaxLength> {
    constexpr explicit Codec(MaxLength format) : blob{format.bytes, std::same_as<T, std::string>} {}

    constexpr void lanes(LaneList& list) const { blob.lanes(list); }

    void encode(const T& value, LaneWriter& out) const { blob.encode(std::as_bytes(std::span{value}), out); }

    void decode(LaneReader& in, T& value) const {
        value.resize(blob.read_length(in));
        if (!blob.read_bytes(in, std::as_writable_bytes(std::span{value}))) value.clear();
    }

    detail::BlobFormat blob;
};

template <class T, class F>
requires detail::Codable<T, F>
struct Codec<std::optional<T>, F> {
    constexpr explicit Codec(F format)
        : inner_(detail::make_codec<T>(format)),
          inner_lanes_(static_cast<std::uint32_t>(detail::lane_count(inner_))) {}

    constexpr void lanes(LaneList& list) const {
        list.add({.max = 1, .item_lanes = inner_lanes_});
        inner_.lanes(list);
    }

    void encode(const std::optional<T>& value, LaneWriter& out) const {
        out.put(value ? 1 : 0);
        value ? inner_.encode(*value, out) : out.put_zeros(inner_lanes_);
    }

    void decode(LaneReader& in, std::optional<T>& value) const {
        if (in.get() != 0) return inner_.decode(in, value ? *value : value.emplace());
        value.reset();
        in.skip(inner_lanes_);
    }

private:
    Codec<T, F> inner_;
    std::uint32_t inner_lanes_;
};

template <class T, std::size_t Size, class F>
requires detail::Codable<T, F>
struct Codec<std::array<T, Size>, F> : detail::ArrayCodec<std::array<T, Size>, T, Size, F> {
    using detail::ArrayCodec<std::array<T, Size>, T, Size, F>::ArrayCodec;
};

// NOLINTBEGIN(modernize-avoid-c-arrays): users' structs have them
template <class T, std::size_t Size, class F>
requires detail::Codable<T, F>
struct Codec<T[Size], F> : detail::ArrayCodec<T[Size], T, Size, F> {
    using detail::ArrayCodec<T[Size], T, Size, F>::ArrayCodec;
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace throng
