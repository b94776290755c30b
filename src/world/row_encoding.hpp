#pragma once

#include "world/actor_store.hpp"

namespace throng::detail {

/// Some neighbouring places of a pool, of which those with a null object are skipped.
struct PlaceRun {
    Pool::Place first;
    std::span<void* const> objects;
};

/// Quantises up to 256 actors into rows that follow each other from `lanes` on. Their contents must have been
/// captured. Sets a flag in `adjusted`, by field, for each that had a value which could not be sent as it
/// was.
void encode_rows(const Layout& layout, const Pool& pool, PlaceRun run, std::uint32_t* lanes,
                 std::vector<bool>& adjusted);

/// Appends one actor's row, as of now, to `lanes`.
void append_row(const Layout& layout, FoundActor actor, std::vector<std::uint32_t>& lanes);

/// Quantises one field of an object. The result points into `scratch`.
Row encode_field(const TypeInfo& type, std::uint32_t field, void* object,
                 std::vector<std::uint32_t>& scratch);

}  // namespace throng::detail
