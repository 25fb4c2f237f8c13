#include "pygame/pictures.hpp"

#include "batch/rows.hpp"

namespace hitmask {
namespace {

constexpr Coord kBandHeight = 64;
// How many repay a thread's start.
constexpr std::size_t kLookupsPerThread = 4096, kPosesPerThread = 64, kPixelsPerThread = 200'000;

OwnImage posed_copy(const Sprite& sprite, const ColorImage& art, std::uint8_t opacity,
                    const Box& box) {
    OwnImage copy(box.width(), box.height());
    paint_artwork(sprite, art, opacity, copy.image(), box.corner());
    return copy;
}

// `corner` is the top-left of the image on the target.
void blend_image(const ColorImage& image, Point corner, const ColorImage& target) {
    const Box part =
        Box::at(corner, image.width, image.height) & Box::at({}, target.width, target.height);
    if (part.empty()) return;
    kernel->blend_all(target.format, image.from(part.corner() - corner), target.from(part.corner()),
                      static_cast<int>(part.width()), static_cast<int>(part.height()));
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

Pictures::Stamps Pictures::find_poses(const Batch& batch, const Box& view) {
    Stamps stamps(batch.size());
    parallel_for(batch.size(), kLookupsPerThread, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            if (!batch.box(row).meets(view)) continue;
            stamps[row] = {cache_.find({batch.index()[row], batch.pose(row)}),
                           SmallBox::of(batch.box(row) & view)};
        }
    });
    return stamps;
}

void Pictures::keep_poses(const Batch& batch, Stamps& stamps) {
    std::vector<std::pair<std::size_t, KeptPose*>> blank;
    for (std::size_t row = 0; row < stamps.size(); ++row) {
        Stamp& stamp = stamps[row];
        if (stamp.kept || stamp.box.wide().empty()) continue;
        const PoseKey key(batch.index()[row], batch.pose(row));
        if (!blank.empty() && (stamp.kept = cache_.find(key))) continue;
        if (KeptPose* const admitted = cache_.admit(key, batch.box(row))) {
            stamp.kept = admitted;
            blank.emplace_back(row, admitted);
        }
    }
    for_rows<StandIns>(blank.size(), kPosesPerThread, [&](std::size_t i, StandIns& sprites) {
        const auto [row, pose] = blank[i];
        const Sprite& sprite = sprites.load(batch, row);
        const Box box = sprite.bounds();
        pose->corner = box.corner() - sprite.anchor();
        pose->image = posed_copy(sprite, images_[batch.index()[row]].image(), 255, box);
    });
}

void Pictures::draw(const Batch& batch, const ColorImage& target, Point corner) {
    assert(first_stranger(batch) == batch.masks().size());
    const Box view = Box::at(corner, target.width, target.height);
    cache_.next_draw();
    Stamps stamps = find_poses(batch, view);
    try {
        keep_poses(batch, stamps);
    } catch (...) {
        cache_.clear();  // some may be blank
        throw;
    }

    Coord pixels = 0;
    for (const Stamp& stamp : stamps) pixels += stamp.box.wide().area() * (stamp.kept ? 1 : 4);
    if (!pixels) return;
    const auto work = static_cast<std::size_t>(std::min<Coord>(pixels, INT32_MAX));
    const auto height = static_cast<std::size_t>(target.height);
    const std::size_t threads = threads_for(work, kPixelsPerThread);
    const std::unique_ptr<StandIns[]> sprites(new StandIns[threads]);
    for_chunks(height, kBandHeight, threads, [&](const Chunk& chunk) {
        const Point down{0, static_cast<Coord>(chunk.begin)}, from = corner + down;
        const ColorImage band{target.from(down), target.width,
                              static_cast<Coord>(chunk.end - chunk.begin), target.format};
        InterruptCheck interrupt;
        // Which are in the band is found with no branch, as that would go either way at random.
        std::uint32_t rows[1024];
        for (std::uint32_t next = 0; next < stamps.size();) {
            std::size_t count = 0;
            for (; next < stamps.size() && count < std::size(rows); ++next) {
                const SmallBox& box = stamps[next].box;
                rows[count] = next;
                count += std::max<Coord>(box.top, from.y) <
                         std::min<Coord>(box.bottom, from.y + band.height);
            }
            for (const std::uint32_t row : Span(rows, count)) {
                interrupt.poll(64 + stamps[row].box.wide().width() * kBandHeight);
                if (const KeptPose* const kept = stamps[row].kept) {
                    blend_image(kept->image.padded_image(), batch.anchor(row) + kept->corner - from,
                                band);
                } else {
                    paint_artwork(sprites[chunk.thread].load(batch, row),
                                  images_[batch.index()[row]].image(), 255, band, from);
                }
            }
        }
        return false;
    });
}

}  // namespace hitmask
