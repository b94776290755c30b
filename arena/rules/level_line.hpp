#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng::arena {

/// One line of a level: a kind, and then keys, each with its values. It keeps the first thing that is wrong
/// with it, and gives stand-ins from then on.
class LevelLine {
public:
    /// The line is not blank, and has no comment.
    explicit LevelLine(std::string_view line);

    std::string_view kind() const { return words_.front(); }
    /// All after the kind.
    std::string_view rest() const { return rest_; }

    /// Says which keys this kind has, with three values and with one. Call it before asking for any.
    void expect(std::initializer_list<std::string_view> vectors,
                std::initializer_list<std::string_view> singles);

    // A key without a fallback must be there.
    glm::vec3 vector(std::string_view key, float least, float most);
    float number(std::string_view key, float least, float most, std::optional<float> fallback = {});
    /// The position of its value among the names.
    std::size_t choice(std::string_view key, std::span<const std::string_view> names,
                       std::optional<std::size_t> fallback = {});

    void fail(std::string problem);
    const std::optional<std::string>& problem() const { return problem_; }

private:
    /// Empty if the key is absent or has another count.
    std::span<const std::string_view> values(std::string_view key, std::size_t count, bool required);
    float parse(std::string_view key, std::string_view word, float least, float most);
    bool is_key(std::string_view word) const;

    std::vector<std::string_view> words_;
    std::string_view rest_;
    std::vector<std::string_view> keys_;
    std::optional<std::string> problem_;
};

}  // namespace throng::arena
