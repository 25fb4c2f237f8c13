#include "pygame/pictures.hpp"

namespace hitmask {
namespace {

constexpr std::size_t kBandHeight = 64;
// How many repay a thread's start.
constexpr std::size_t kLookupsPerThread = 4096, kPosesPerThread = 64, kPixelsPerThread = 200'000;

OwnImage posed_copy(const Sprite& sprite, const ColorImage& art, std::uint8_t opacity,
                    const Box& box) {
    OwnImage copy(box.width(), box.height());
    paint_artwork(sprite, art, opacity, copy.image(), box.corner());
    return copy;
}

}  // namespace

void Pictures::add(const MaskPtr& mask, const ColorImage& art, std::uint8_t opacity) {
    Sprite upright;
    upright.set_mask_and_pose(mask, {});
    images_.push_back(posed_copy(upright, art, opacity, upright.frame()));
    masks_.push_back(mask);
}

std::size_t Pictures::first_stranger(const Batch& batch) const {
    const auto same = [](const MaskPtr& a, const MaskPtr& b) { return a == b || *a == *b; };
    const std::vector<MaskPtr>& masks = batch.masks();
    const auto ends = std::mismatch(masks.begin(), masks.end(), masks_.begin(), masks_.end(), same);
    return static_cast<std::size_t>(ends.first - masks.begin());
}

std::size_t Pictures::bytes_used() const {
    std::size_t bytes = cache_.bytes_used();
    for (const OwnImage& own : images_)
        bytes += OwnImage::bytes_for(own.image().width, own.image().height);
    return bytes;
}

// Its padding is clear, and lets the kernel work on whole vectors.
Pictures::Stamp Pictures::stamp_of(const KeptPose& pose, Point anchor) {
    const ColorImage image = pose.image.padded_image();
    return {image.rows.data,
            SmallBox::of(Box::at(anchor + pose.corner, image.width, image.height))};
}

Pictures::Stamps Pictures::find_poses(const Batch& batch, const Box& view) {
    Stamps stamps(batch.size());
    parallel_for(batch.size(), kLookupsPerThread, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            if (!batch.box(row).meets(view)) continue;
            const KeptPose* const pose = cache_.find({batch.index()[row], batch.pose(row)});
            stamps[row] = pose ? stamp_of(*pose, batch.anchor(row))
                               : Stamp{nullptr, SmallBox::of(batch.box(row) & view)};
        }
    });
    return stamps;
}

void Pictures::keep_poses(const Batch& batch, Stamps& stamps) {
    std::vector<std::pair<std::size_t, KeptPose*>> blank;
    std::vector<std::pair<std::size_t, const KeptPose*>> waiting;  // for those
    for (std::size_t row = 0; row < stamps.size(); ++row) {
        if (stamps[row].kept || stamps[row].box.wide().empty()) continue;
        const PoseKey key(batch.index()[row], batch.pose(row));
        const KeptPose* pose = blank.empty() ? nullptr : cache_.find(key);
        if (KeptPose* const admitted = pose ? nullptr : cache_.admit(key, batch.box(row)))
            pose = blank.emplace_back(row, admitted).second;
        if (pose) waiting.emplace_back(row, pose);
    }
    for_rows<StandIns>(blank.size(), kPosesPerThread, [&](std::size_t i, StandIns& sprites) {
        const auto [row, pose] = blank[i];
        const Sprite& sprite = sprites.load(batch, row);
        const Box box = sprite.bounds();
        pose->corner = box.corner() - sprite.anchor();
        pose->image = posed_copy(sprite, images_[batch.index()[row]].image(), 255, box);
    });
    for (const auto& [row, pose] : waiting) stamps[row] = stamp_of(*pose, batch.anchor(row));
}

void Pictures::draw_band(const Batch& batch, const Stamps& stamps, const ColorImage& band,
                         Point corner, StandIns& sprites) const {
    constexpr std::size_t kAtOnce = 128;
    const Box window = Box::at(corner, band.width, band.height);
    std::uint32_t rows[kAtOnce];
    Overlay overlays[kAtOnce];
    std::size_t waiting = 0;
    const auto blend = [&] {
        kernel->blend_all(band.format, overlays, std::exchange(waiting, 0), band.rows.pitch);
    };
    InterruptCheck interrupt;
    for (std::uint32_t next = 0; next < stamps.size(); blend()) {
        // Those in the band are found with no branch, as that would go either way at random.
        std::size_t count = 0;
        for (; next < stamps.size() && count < kAtOnce; ++next) {
            rows[count] = next;
            count +=
                (stamps[next].box.top < window.bottom) & (window.top < stamps[next].box.bottom);
        }
        for (const std::uint32_t row : Span(rows, count)) {
            const Box box = stamps[row].box.wide(), part = box & window;
            if (part.empty()) continue;
            interrupt.poll(64 + part.area());
            if (!stamps[row].kept) {
                blend();
                const ColorImage art = images_[batch.index()[row]].image();
                paint_artwork(sprites.load(batch, row), art, 255, band, corner);
                continue;
            }
            const auto pitch = static_cast<std::ptrdiff_t>(box.width() * kPixelBytes);
            const ColorImage kept{{stamps[row].kept, pitch}, box.width(), box.height(), kRgba};
            overlays[waiting++] = {kept.from(part.corner() - box.corner()),
                                   band.from(part.corner() - corner).data,
                                   static_cast<int>(part.width()), static_cast<int>(part.height())};
        }
    }
}

void Pictures::draw(const Batch& batch, const ColorImage& target, Point corner) {
    assert(first_stranger(batch) == batch.masks().size());
    cache_.next_draw();
    Stamps stamps = find_poses(batch, Box::at(corner, target.width, target.height));
    try {
        keep_poses(batch, stamps);
    } catch (...) {
        cache_.clear();  // some may be blank
        throw;
    }
    Coord work = 0;
    for (const Stamp& stamp : stamps) work += stamp.box.wide().area() * (stamp.kept ? 1 : 4);
    if (!work) return;
    const std::size_t threads =
        threads_for(static_cast<std::size_t>(std::min<Coord>(work, INT32_MAX)), kPixelsPerThread);
    const std::unique_ptr<StandIns[]> sprites(new StandIns[threads]);
    const auto draw_chunk = [&](const Chunk& chunk) {
        const Point down{0, static_cast<Coord>(chunk.begin)};
        const auto height = static_cast<Coord>(chunk.end - chunk.begin);
        draw_band(batch, stamps, {target.from(down), target.width, height, target.format},
                  corner + down, sprites[chunk.thread]);
        return false;
    };
    for_chunks(static_cast<std::size_t>(target.height), kBandHeight, threads, draw_chunk);
}

}  // namespace hitmask
