#include "batch/batch.hpp"

#include <string>

#include "base/parallel.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kRowsAtOnce = 256;

// Cuts arrays from a block, each on a cache line of its own.
class Carver {
  public:
    explicit Carver(std::byte* block) : next_(reinterpret_cast<std::uintptr_t>(block)) {}

    template <class Value>
    void cut(Span<Value>& array, std::size_t size) {
        next_ = (next_ + kCacheLine - 1) / kCacheLine * kCacheLine;
        array = {reinterpret_cast<Value*>(next_), size};
        next_ += size * sizeof(Value);
    }

  private:
    std::uintptr_t next_;
};

[[noreturn]] void refuse_look(std::size_t row, const Look& look, std::size_t masks) {
    check_finite("angles", row, look.angle);
    if (look.mask >= masks) {
        throw std::invalid_argument(row_name("index", row) + " is out of range: there are " +
                                    std::to_string(masks) + " masks, counted from 0");
    }
    check_finite("scales", row, look.scale);
    throw std::invalid_argument(row_name("scales", row) + " must be above zero");
}

}  // namespace

Batch::Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, const BatchColumns& given)
    : masks_(std::move(masks)), pose_(pose), snap_(snap), shared_(masks_, pose, given) {
    assert(pose.cover == Cover::kCenter);
    std::vector<Proxy> upright;  // each mask, from its snapped position
    for (const MaskPtr& mask : masks_) {
        const Affine affine(pose, mask->width(), mask->height());
        upright.push_back(Proxy::of(*mask, posed_frame(*mask, affine).corner()));
    }
    allocate(given);
    parallel_for(given.size, given.angles ? 2048 : 16384, [&](std::size_t begin, std::size_t end) {
        for (; begin < end; begin += kRowsAtOnce)
            fill(given, upright, begin, std::min(begin + kRowsAtOnce, end));
    });
}

void Batch::allocate(const BatchColumns& given) {
    const std::size_t size = given.size;
    check_result_count("sprites", size);
    const auto if_given = [size](bool is_given) { return is_given ? size : 0; };
    const std::uint64_t row_bytes = sizeof(Vec) + sizeof(Proxy) + sizeof(std::uint32_t) +
                                    given.has_poses() * (sizeof(Sampler) + 2 * sizeof(double) + 1);
    const std::uint64_t bytes = 7 * kCacheLine + size * row_bytes;
    if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
    block_.reset(new std::byte[static_cast<std::size_t>(bytes)]);
    Carver carver(block_.get());
    carver.cut(samplers_, if_given(given.has_poses()));
    carver.cut(positions_, size);
    carver.cut(own_proxies_, size);
    carver.cut(index_, size);
    carver.cut(flips_, if_given(given.flips));
    carver.cut(angles_, if_given(given.angles));
    carver.cut(scales_, if_given(given.scales));
    proxies_ = own_proxies_;
}

void Batch::fill(const BatchColumns& columns, const std::vector<Proxy>& upright, std::size_t begin,
                 std::size_t end) {
    const BatchColumns given = columns;  // so that the compiler can see that no store changes it
    const PairArray points{"positions", given.positions, false};
    const std::size_t masks = upright.size();
    for (std::size_t row = begin; row < end; ++row) {
        const Vec position = positions_[row] = points.point(row);
        const Look look = given.look(row);
        if (!(look.mask < masks && std::isfinite(look.angle) && std::isfinite(look.scale) &&
              look.scale > 0))
            refuse_look(row, look, masks);
        index_[row] = look.mask;
        if (given.flips) flips_[row] = static_cast<std::uint8_t>(look.flips);
        if (given.angles) angles_[row] = look.angle;
        if (given.scales) scales_[row] = look.scale;
        Proxy proxy = upright[look.mask];
        if (look.is_posed()) {
            const MaskAt* const footprint = shared_.find(look);
            proxy = footprint ? Proxy::of(*footprint->mask, footprint->position)
                              : sampled_proxy(row, look, cos_sin(look.angle));
        }
        own_proxies_[row] = {proxy.box + snap_point(position, snap_), proxy.pixels};
    }
}

// Makes the row's sampler. The box counts from its snapped position.
HITMASK_FLATTEN Proxy Batch::sampled_proxy(std::size_t row, const Look& look, Vec turn) const {
    Sampler* const room = &samplers_[row];
    prefetch(room, 8 * sizeof(Sampler));
    const Mask& mask = *masks_[look.mask];
    try {
        const Affine affine(look.applied_to(pose_), mask.width(), mask.height(), turn);
        const PoseSampler made(mask, affine, posed_frame(mask, affine), Cover::kCenter);
        return Proxy::of(*new (room) Sampler(made), made.reach());
    } catch (const LimitError& error) {
        throw LimitError("at " + row_name(look.scale == 1 ? "angles" : "scales", row) + ", " +
                         error.what());
    }
}

void Batch::load(std::size_t row, Sprite& sprite) const {
    const Look own = look(row);
    sprite.set_mask_and_pose(masks_[own.mask], own.applied_to(pose_));
    if (!sprite.single_mask()) {
        if (const MaskAt* const footprint = shared_.find(own)) sprite.adopt(footprint->mask);
    }
    sprite.place(positions_[row], snap_);
}

Keys Batch::pairs(const Batch* other) const {
    return find_pairs(proxies_, other ? &other->proxies_ : nullptr);
}

}  // namespace hitmask
