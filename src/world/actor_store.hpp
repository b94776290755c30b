#pragma once

#include "world/pool.hpp"

namespace throng::detail {

/// A living actor, or none.
struct FoundActor {
    Pool* pool = nullptr;
    Pool::Place place = 0;

    explicit operator bool() const { return pool != nullptr; }
    const TypeInfo& type() const { return pool->type(); }
    ActorRecord& record() const { return pool->record(place); }
    void* object() const { return pool->object(place); }
    Handle handle() const { return pool->handle(place); }

    /// On the server: has its next capture carry what the record now says.
    void update_mark() const {
        pool->exposures.set_mark(place,
                                 {record().remote_role, record().group != 0, record().cuts, record().period});
    }
};

/// Every actor of a world: one pool for each type.
class ActorStore {
public:
    ActorStore(const Catalog& catalog, bool on_client) {
        pools_.reserve(catalog.types.size());
        for (const TypeInfo& type : catalog.types) pools_.emplace_back(type, on_client);
    }

    Pool& pool(std::uint32_t type) { return pools_[type]; }
    std::span<Pool> pools() { return pools_; }

    /// Any handle at all may be asked for.
    FoundActor find(Handle handle) {
        if (type_of(handle) >= pools_.size()) return {};
        Pool& pool = pools_[type_of(handle)];
        const auto place = pool.find(handle);
        return place ? FoundActor{&pool, *place} : FoundActor{};
    }

private:
    std::vector<Pool> pools_;
};

}  // namespace throng::detail
