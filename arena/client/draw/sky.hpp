#pragma once

#include "arena/client/draw/shapes.hpp"

namespace throng::arena::client {

/// An evening sky with mountains and clouds, around an eye at zero.
Shapes make_sky();

}  // namespace throng::arena::client
