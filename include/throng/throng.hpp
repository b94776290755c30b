#pragma once

// All of the library but its adapters, such as <throng/glm.hpp>, and the types that a scripting language
// describes, which are in <throng/world/runtime.hpp>.

#include <throng/base/text.hpp>
#include <throng/session/client.hpp>
#include <throng/session/rig.hpp>
#include <throng/session/server.hpp>
#include <throng/transport/clock.hpp>
#include <throng/transport/conditioned.hpp>
#include <throng/transport/udp.hpp>
#include <throng/world/event.hpp>
#include <throng/world/physics.hpp>
#include <throng/world/shown.hpp>
