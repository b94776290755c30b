#pragma once

#include "bench/soak/model.hpp"

// Who may and who must get what, from the documents alone.
namespace throng::bench::soak {

/// Where an actor is in the world, by the newest values.
Spot world_spot(const Record& record);

/// Takes the actors as they now are for a state that the server may send.
void review(Model& model);
/// The same for one that is about to be destroyed, whose calls may still carry it.
void review(Model& model, Record& record);

/// The server has sent what was reviewed, and so it is known who must run its calls.
void mark_sent(Model& model);
/// The part of that which ends the actors that are dying or being torn off.
void drop_departed(Model& model);

/// Of those who may see an actor, the ones who hold it whatever its rank.
Visits however_far(const Model& model, const Record& record, const Access& access);

}  // namespace throng::bench::soak
