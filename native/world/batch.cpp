#include "world/batch.hpp"

#include <limits>
#include <string>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "sweep/traversal.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kCacheLine = 64;

}  // namespace

Batch::Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, std::size_t size,
             const double* positions, const std::int64_t* index, const double* angles,
             const double* scales)
    : masks_(std::move(masks)), pose_(pose), snap_(snap) {
    assert(pose.cover == Cover::kCenter);
    check_result_count("sprites", size);
    std::vector<Proxy> upright;  // each mask, from its snapped position
    for (const MaskPtr& mask : masks_) {
        const Affine affine(pose, mask->width(), mask->height());
        upright.push_back(Proxy::of(*mask, posed_frame(*mask, affine).corner()));
    }
    if (angles) angles_.assign(angles, angles + size);
    if (scales) scales_.assign(scales, scales + size);
    const std::size_t posed = angles || scales ? size : 0;
    block_.reset(new std::byte[kCacheLine + posed * sizeof(Sampler) +
                               size * (sizeof(Proxy) + sizeof(Vec) + sizeof(std::uint32_t))]);
    const std::size_t past_line = reinterpret_cast<std::uintptr_t>(block_.get()) % kCacheLine;
    auto* const samplers = reinterpret_cast<Sampler*>(block_.get() + (kCacheLine - past_line));
    // Each array leaves the next one aligned.
    static_assert(sizeof(Sampler) % alignof(Vec) == 0 && sizeof(Vec) % alignof(Proxy) == 0 &&
                  sizeof(Proxy) % alignof(std::uint32_t) == 0);
    auto* const points = reinterpret_cast<Vec*>(samplers + posed);
    auto* const proxies = reinterpret_cast<Proxy*>(points + size);
    auto* const choices = reinterpret_cast<std::uint32_t*>(proxies + size);
    proxies_ = {proxies, size};
    positions_ = {points, size};
    index_ = {choices, size};
    // By value, so that the compiler can see that no store changes what the loop reads.
    const auto fill = [=, &upright](std::size_t begin, std::size_t end) {
        const PairArray given{"positions", positions, false};
        // In a pass of their own, the sines of many sprites are worked out side by side.
        std::vector<Vec> turns(posed ? end - begin : 0, {1, 0});
        for (std::size_t i = begin; angles && i < end; ++i) {
            check_finite("angles", i, angles_[i]);
            turns[i - begin] = cos_sin(angles_[i]);
        }
        for (std::size_t i = begin; i < end; ++i) {
            const Vec position = given.point(i);
            const auto which = static_cast<std::uint64_t>(index ? index[i] : 0);
            if (which >= upright.size()) {
                throw std::invalid_argument(row_name("index", i) + " is out of range: there are " +
                                            std::to_string(masks_.size()) +
                                            " masks, counted from 0");
            }
            points[i] = position;
            choices[i] = static_cast<std::uint32_t>(which);
            const Proxy proxy = posed && is_posed(i)
                                    ? posed_proxy(i, turns[i - begin], samplers + i)
                                    : upright[which];
            proxies[i] = {proxy.box + snap_point(position, snap), proxy.pixels};
        }
    };
    parallel_for(size, posed ? 2048 : 16384, fill);
}

inline bool Batch::is_posed(std::size_t index) const {
    return (!angles_.empty() && angles_[index] != 0) || (!scales_.empty() && scales_[index] != 1);
}

inline Pose Batch::pose_of(std::size_t index) const {
    Pose pose = pose_;
    if (!angles_.empty()) pose.angle = angles_[index];
    if (!scales_.empty()) pose.scale = {scales_[index], scales_[index]};
    return pose;
}

// Makes its sampler in `room`. The box counts from its snapped position.
HITMASK_FLATTEN Proxy Batch::posed_proxy(std::size_t index, Vec turn, Sampler* room) const {
    prefetch(room, 8 * sizeof(Sampler));
    const Pose pose = pose_of(index);
    check_finite("scales", index, pose.scale.x);
    if (pose.scale.x <= 0)
        throw std::invalid_argument(row_name("scales", index) + " must be above zero");
    const Mask& mask = *masks_[index_[index]];
    try {
        const Affine affine(pose, mask.width(), mask.height(), turn);
        const PoseSampler made(mask, affine, posed_frame(mask, affine), Cover::kCenter);
        return Proxy::of(*new (room) Sampler(made), made.reach());
    } catch (const LimitError& error) {
        throw LimitError("at " + row_name(pose.scale.x == 1 ? "angles" : "scales", index) + ", " +
                         error.what());
    }
}

void Batch::load(std::size_t index, Sprite& sprite) const {
    sprite.set_mask_and_pose(masks_[index_[index]], pose_of(index));
    sprite.place(positions_[index], snap_);
}

Keys Batch::pairs(const Batch* other) const {
    const auto never_asked = [](Indices) { return false; };  // every proxy has its pixels
    return find_pairs(proxies_, other ? &other->proxies_ : nullptr, never_asked, true);
}

std::vector<std::uint32_t> Batch::overlapping(const Shape& shape) const {
    std::vector<std::uint32_t> found;
    InterruptCheck interrupt;
    for (std::uint32_t i = 0; i < size(); ++i) {
        const Box box = proxies_[i].box.wide();
        if (!box.meets(shape.box())) continue;
        if (shape.overlaps(piece(i))) found.push_back(i);
        interrupt.poll(32 + box.area() / kWordBits);
    }
    return found;
}

void Batch::sweep(const Shape& shape, PairArray deltas, double* fractions) const {
    const SingleObstacle source(shape, nullptr);
    CandidateCache candidates(source, OneWay::kEverything);
    InterruptCheck interrupt;
    for (std::size_t i = 0; i < size(); ++i) {
        const Vec delta = deltas.delta(i, positions_[i]), end = positions_[i] + delta;
        fractions[i] = std::numeric_limits<double>::infinity();
        const Point way = snap_point(end, snap_) - snap_point(positions_[i], snap_);
        const Box box = proxies_[i].box.wide();
        if (!(box | (box + way)).meets(shape.box())) continue;

        const Piece subject = piece(i);
        Path path = Path::between_centers(way);
        if (shape.overlaps(subject) || traverse(subject, path, path.length(), candidates)) {
            fractions[i] = free_fraction({subject, positions_[i], snap_, delta}, path,
                                         path.fraction(), candidates);
        }
        interrupt.poll(1024);
    }
}

}  // namespace hitmask
