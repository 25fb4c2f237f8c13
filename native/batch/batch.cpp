#include "batch/batch.hpp"

#include <string>

#include "base/parallel.hpp"
#include "shape/turntable.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kRowsPerPass = 256;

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

}  // namespace

// One thread's, in a direct-mapped cache.
class Batch::Turntables {
  public:
    const Turntable& of(const Look& look, const Batch& batch) {
        std::unique_ptr<Slot>& slot = slots_[look.mask % kMasks + look.flips * kMasks];
        if (!slot || slot->mask != look.mask || slot->scale != look.scale) renew(slot, look, batch);
        return slot->turntable;
    }

  private:
    static constexpr std::size_t kMasks = 64;  // for each way to flip
    struct Slot {
        std::uint32_t mask;
        double scale;
        Turntable turntable;
    };

    static void renew(std::unique_ptr<Slot>& slot, const Look& look, const Batch& batch) {
        const Mask& mask = *batch.masks_[look.mask];
        const Affine affine(look.applied_to(batch.pose_), mask.width(), mask.height(), {1, 0});
        const Slot made{look.mask, look.scale, {mask, affine}};
        if (slot) {
            *slot = made;
        } else {
            slot = std::make_unique<Slot>(made);
        }
    }

    std::unique_ptr<Slot> slots_[4 * kMasks];
};

Batch::Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, const BatchColumns& given)
    : masks_(std::move(masks)), pose_(pose), snap_(snap), shared_(masks_, pose, given) {
    assert(pose.cover == Cover::kCenter);
    std::vector<Proxy> upright;  // each mask, from its snapped position
    for (const MaskPtr& mask : masks_) {
        const Affine affine(pose, mask->width(), mask->height());
        upright.push_back(Proxy::of(*mask, posed_frame(*mask, affine).corner()));
    }
    allocate(given);
    const std::size_t threads = threads_for(given.size, given.angles ? 2048 : 16384);
    std::vector<Turntables> turntables(threads);
    for_chunks(given.size, kRowsPerPass, threads, [&](const Chunk& chunk) {
        copy_rows(given, chunk.begin, chunk.end);
        place_rows(upright, turntables[chunk.thread], chunk.begin, chunk.end);
        return false;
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
    carver.cut(proxies_, size);
    carver.cut(index_, size);
    carver.cut(flips_, if_given(given.flips));
    carver.cut(angles_, if_given(given.angles));
    carver.cut(scales_, if_given(given.scales));
}

// A column at a time, each read once.
void Batch::copy_rows(const BatchColumns& given, std::size_t begin, std::size_t end) {
    const PairArray points{"positions", given.positions, false};
    for (std::size_t row = begin; row < end; ++row) positions_[row] = points.point(row);
    const std::size_t masks = masks_.size();
    for (std::size_t row = begin; row < end; ++row) {
        if ((index_[row] = given.mask(row)) < masks) continue;
        throw std::invalid_argument(row_name("index", row) + " is out of range: there are " +
                                    std::to_string(masks) + " masks, counted from 0");
    }
    for (std::size_t row = begin; given.flips && row < end; ++row)
        flips_[row] = given.flips[row] & (kFlipX | kFlipY);
    for (std::size_t row = begin; given.angles && row < end; ++row)
        check_finite("angles", row, angles_[row] = given.angles[row]);
    for (std::size_t row = begin; given.scales && row < end; ++row) {
        check_finite("scales", row, scales_[row] = given.scales[row]);
        if (scales_[row] <= 0)
            throw std::invalid_argument(row_name("scales", row) + " must be above zero");
    }
}

void Batch::place_rows(const std::vector<Proxy>& upright, Turntables& turntables, std::size_t begin,
                       std::size_t end) {
    const auto place = [&](std::size_t row, const Proxy& proxy) {
        proxies_[row] = {proxy.box + anchor(row), proxy.pixels};
    };
    if (!samplers_.size()) {
        for (std::size_t row = begin; row < end; ++row) place(row, upright[index_[row]]);
        return;
    }
    Look looks[kRowsPerPass];
    std::size_t rows[kRowsPerPass], count = 0;
    double angles[kRowsPerPass];
    for (std::size_t row = begin; row < end; ++row) {
        const Look& own = looks[count] = look(row);
        if (!own.is_posed()) {
            place(row, upright[own.mask]);
        } else if (const SharedPose* const shared = shared_.find(own)) {
            place(row, shared->proxy);
        } else {
            angles[count] = own.angle;
            rows[count++] = row;
        }
    }
    Vec turns[kRowsPerPass];
    cos_sin(angles, count, turns);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = rows[i];
        Sampler& sampler = *new (&samplers_[row]) Sampler;
        prefetch(&sampler, 8 * sizeof(Sampler));
        proxies_[row].pixels = Pixels(sampler);
        try {
            turntables.of(looks[i], *this).turn(turns[i], anchor(row), sampler, proxies_[row].box);
        } catch (const LimitError& error) {
            throw LimitError("at " + row_name(looks[i].scale == 1 ? "angles" : "scales", row) +
                             ", " + error.what());
        }
    }
}

void Batch::load(std::size_t row, Sprite& sprite) const {
    const Look own = look(row);
    sprite.set_mask_and_pose(masks_[own.mask], own.applied_to(pose_));
    if (!sprite.single_mask()) {
        if (const SharedPose* const shared = shared_.find(own)) sprite.adopt(shared->footprint);
    }
    sprite.place(positions_[row], snap_);
}

Keys Batch::pairs(const Batch* other) const {
    if (!other) return find_pairs(proxies(), nullptr);
    const Proxies others = other->proxies();
    return find_pairs(proxies(), &others);
}

}  // namespace hitmask
