#pragma once

#include <throng/world/detail/tables.hpp>

#include <memory>

namespace throng::detail {

/// All that a type's description says, whether it was compiled or made at run time.
struct TypeTable {
    std::string name;
    TypeKey key = nullptr;
    ObjectTable object;
    ActorOptions options;
    std::vector<PartTable> parts;
    std::vector<FieldTable> fields;
    std::vector<CallTable> calls;
    InputStepTable input_step;
    std::vector<StepTable> steps;
    std::array<std::vector<HookThunk>, hook_count> hooks;
    FilterThunk filter;
    SightThunk line_of_sight;
    OrientThunk orient;
    std::vector<HitShapeThunk> hit_shapes;
    /// Keeps alive what the contexts and codecs point to, where that is not static.
    std::shared_ptr<const void> keep_alive;
};

/// Runs each, on a table of its own.
std::vector<TypeTable> tables_of(std::initializer_list<Lowering> types);

}  // namespace throng::detail
