#pragma once

#include <cstring>
#include <throng/world/runtime.hpp>

#include "bench/soak/plan.hpp"

namespace throng::bench::soak {

/// The soak draws only what is sound, so an error is a bug on one side or the other.
template <class T>
T must(Result<T> result) {
    if (!result) detail::check(false, result.error().message.c_str());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline Word word_in_text(const std::string& text) {
    Word word = 0;
    if (text.empty()) return word;
    if (text.size() % sizeof word != 0) return garbled;
    std::memcpy(&word, text.data(), sizeof word);
    const bool repeats = std::memcmp(text.data(), text.data() + sizeof word, text.size() - sizeof word) == 0;
    return repeats ? word : garbled;
}

inline Word word_in(const runtime::Value& value) {
    if (const auto* const number = std::get_if<std::int64_t>(&value)) return static_cast<Word>(*number);
    if (const auto* const point = std::get_if<Point>(&value)) return word_of(*point);
    if (const auto* const handle = std::get_if<Handle>(&value)) return word_of(*handle);
    if (const auto* const text = std::get_if<std::string>(&value)) return word_in_text(*text);
    return garbled;
}

inline runtime::Value value_of(const FieldPlan& plan, Word word) {
    if (plan.form == Form::location) return spot_in(word).point();
    if (plan.form == Form::reference) return handle_in(word);
    if (plan.form != Form::text) return static_cast<std::int64_t>(word);
    const std::uint32_t serial = canary::serial_of(word);
    std::string text((serial % 2 == 0 ? plan.repeats : 1 + serial % 3) * sizeof word, '\0');
    for (std::size_t at = 0; at < text.size(); at += sizeof word) std::memcpy(&text[at], &word, sizeof word);
    return text;
}

}  // namespace throng::bench::soak
