#pragma once

// Arithmetic on the numbers of a type's interpolated fields, which `BlendPart`s describe.

#include <throng/wire/blender.hpp>

namespace throng::detail {

using BlendParts = std::span<const BlendPart>;

/// The short way from one pose to another.
void find_difference(BlendParts parts, const double* from, const double* to, double* difference);

/// Moves a pose by a share of a difference, which may be above 1.
void add_difference(BlendParts parts, double* pose, const double* difference, double share);

}  // namespace throng::detail
