#include "batch/hits.hpp"

#include <limits>

namespace hitmask {

// For what a row's record says.
template <class Value, class Read>
void Hits::write_all(void* out, Read read) const {
    parallel_for(size_, kReadsPerThread, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) static_cast<Value*>(out)[row] = read(row);
    });
}

// For what takes another look at the scene.
template <class Value, class Find>
void Hits::write_found(void* out, Value miss, Find find) const {
    for_rows<StandIns>(size_, kSpritesPerThread, [&](std::size_t row, StandIns& sprites) {
        static_cast<Value*>(out)[row] = outcome(row) == Outcome::kMiss ? miss : find(row, sprites);
    });
}

void Hits::write(HitColumn column, void* out) const {
    static constexpr double kNever = std::numeric_limits<double>::infinity();
    const auto is_hit = [&](std::size_t row) { return outcome(row) != Outcome::kMiss; };
    switch (column) {
        case HitColumn::kHit:
            return write_all<bool>(out, is_hit);
        case HitColumn::kStartedInside:
            return write_all<bool>(
                out, [&](std::size_t row) { return outcome(row) == Outcome::kInside; });
        case HitColumn::kFraction:
            return write_all<double>(
                out, [&](std::size_t row) { return is_hit(row) ? travel(row).fraction : kNever; });
        case HitColumn::kDistance:
            return write_all<double>(
                out, [&](std::size_t row) { return is_hit(row) ? travel(row).distance : kNever; });
        case HitColumn::kPosition:
            return write_all<Vec>(
                out, [&](std::size_t row) { return without_negative_zero(position(row)); });
        case HitColumn::kPoint:
            return write_found(out, Point{}, [&](std::size_t row, StandIns& sprites) {
                return point(row, sprites);
            });
        case HitColumn::kNormal:
            return write_found(out, Vec{}, [&](std::size_t row, StandIns& sprites) {
                return without_negative_zero(hit(row, sprites).impact.normal());
            });
        case HitColumn::kOther:
            if (scene_->size() <= 1) {
                return write_all<std::int64_t>(
                    out, [&](std::size_t row) { return is_hit(row) ? 0 : -1; });
            }
            return write_found(out, std::int64_t{-1}, [&](std::size_t row, StandIns& sprites) {
                return std::int64_t{scene_->index_of(other(row, sprites))};
            });
    }
}

}  // namespace hitmask
