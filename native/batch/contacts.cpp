#include "batch/contacts.hpp"

#include <map>
#include <mutex>

namespace hitmask {
namespace {

// Adds the pairs of one sprite, in order.
void add_pairs(const FrozenScene& scene, const Batch& batch, std::size_t row, StandIns& sprites,
               Keys& pairs) {
    const auto before = static_cast<std::ptrdiff_t>(pairs.size());
    const Box box = batch.box(row);
    const Sprite* sprite = nullptr;
    InterruptCheck interrupt;
    scene.all().obstacles(box, [&](const Obstacle& obstacle) {
        if (!sprite) sprite = &sprites.load(batch, row);
        if (overlaps(*sprite, *obstacle.shape)) {
            const auto index = static_cast<std::uint32_t>(row);
            pairs.push_back(pack_pair(index, scene.index_of(obstacle.owner)));
        }
        interrupt.poll(32 + box.area() / kWordBits);
        return false;
    });
    std::sort(pairs.begin() + before, pairs.end());
}

Keys pairs_with(const FrozenScene& scene, const Batch& batch) {
    std::mutex mutex;                    // guards `chunks`
    std::map<std::size_t, Keys> chunks;  // by their first rows
    std::atomic<std::size_t> count{0};
    parallel_for(batch.size(), kSpritesPerThread, [&](std::size_t begin, std::size_t end) {
        StandIns sprites;
        InterruptCheck interrupt;
        Keys found;
        for (std::size_t row = begin; row < end; ++row, interrupt.poll(kWorkPerRow)) {
            add_pairs(scene, batch, row, sprites, found);
            check_result_count("contacts", found.size());
        }
        if (found.empty()) return;
        check_result_count("contacts", count += found.size());
        const std::lock_guard<std::mutex> lock(mutex);
        chunks.emplace(begin, std::move(found));
    });
    Keys pairs;
    pairs.reserve(count);
    for (const auto& [begin, found] : chunks) pairs.insert(pairs.end(), found.begin(), found.end());
    return pairs;
}

}  // namespace

std::vector<std::uint32_t> rows_overlapping(const FrozenScene& scene, const Batch& batch) {
    // Mostly few are near, and those few decide how many threads are worth starting.
    constexpr std::uint32_t kFree = UINT32_MAX;
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
        if (batch.box(row).meets(scene.box())) rows.push_back(row);
    }
    for_rows<InterruptCheck>(rows.size(), kRaysPerThread,
                             [&](std::size_t i, InterruptCheck& interrupt) {
                                 const Piece own = batch.piece(rows[i]);
                                 const auto collides = [&](const Obstacle& obstacle) {
                                     interrupt.poll(work_of_test(own));
                                     return obstacle.shape->overlaps(own);
                                 };
                                 if (!scene.seen_by(batch, rows[i]).obstacles(own.box, collides))
                                     rows[i] = kFree;
                             });
    rows.erase(std::remove(rows.begin(), rows.end(), kFree), rows.end());
    return rows;
}

Contacts::Contacts(BatchPtr batch, BatchPtr others)
    : batch_(std::move(batch)),
      others_(others ? others : batch_),
      pairs_(batch_->pairs(others.get())) {}

Contacts::Contacts(BatchPtr batch, ScenePtr scene)
    : batch_(std::move(batch)), scene_(std::move(scene)), pairs_(pairs_with(*scene_, *batch_)) {}

template <class Value, class Read>
void Contacts::write_found(void* out, Read read) const {
    struct Sides {
        StandIns own, other;
    };
    for_rows<Sides>(size(), kSpritesPerThread, [&](std::size_t row, Sides& sides) {
        const std::uint32_t second = second_of(pairs_[row]);
        const Shape& own = sides.own.load(*batch_, first_of(pairs_[row]));
        const Shape& other = scene_ ? scene_->shape(second) : sides.other.load(*others_, second);
        static_cast<Value*>(out)[row] = read(Contact(borrowed(own), borrowed(other)));
    });
}

void Contacts::write(ContactColumn column, void* out) const {
    switch (column) {
        case ContactColumn::kIndex:
        case ContactColumn::kOther:
            std::transform(pairs_.begin(), pairs_.end(), static_cast<std::int64_t*>(out),
                           column == ContactColumn::kIndex ? first_of : second_of);
            return;
        case ContactColumn::kPoint:
            return write_found<Point>(out, [](const Contact& one) { return one.point(); });
        case ContactColumn::kNormal:
            return write_found<Vec>(
                out, [](const Contact& one) { return without_negative_zero(one.normal()); });
        case ContactColumn::kArea:
            return write_found<std::int64_t>(out, [](const Contact& one) { return one.area(); });
    }
}

}  // namespace hitmask
