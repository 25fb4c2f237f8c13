// The contacts of a batch's sprites. It keeps only which pairs collide, and each column is worked
// out when it is asked for.
#pragma once

#include "batch/frozen_scene.hpp"
#include "batch/rows.hpp"
#include "narrow_phase/contact.hpp"

namespace hitmask {

// The sprites that collide with anything, in order.
std::vector<std::uint32_t> rows_overlapping(const FrozenScene& scene, const Batch& batch);

enum class ContactColumn {
    kIndex,   // int64_t
    kOther,   // int64_t: an index in the other batch, or the place among the scene's owners
    kPoint,   // Point
    kNormal,  // Vec
    kArea,    // int64_t
};

// Never changes once it is made, so any number of threads may use it.
class Contacts {
  public:
    // These throw LimitError. With a null `others`, the pairs are those within the batch.
    Contacts(BatchPtr batch, BatchPtr others);
    Contacts(BatchPtr batch, ScenePtr scene);

    std::size_t size() const { return pairs_.size(); }
    // `out` has room for a value of the column's type for each row.
    void write(ContactColumn column, void* out) const;

  private:
    template <class Value, class Read>
    void write_found(void* out, Read read) const;

    BatchPtr batch_, others_;
    ScenePtr scene_;  // if this is null, `others_` is not
    Keys pairs_;      // sorted
};

}  // namespace hitmask
