// The pictures of a batch's masks, and the drawing of a whole batch.
//
// The target is cut into bands of rows. Each band is painted with all of its sprites, in order,
// while it stays in the CPU's cache, and threads take a band at a time. A kept pose has the very
// colours that `paint_artwork` would sample, and goes through the same blend, so nothing that is
// kept changes a bit of the picture.
#pragma once

#include "batch/rows.hpp"
#include "pygame/pose_cache.hpp"

namespace hitmask {

// One call at a time may use it.
class Pictures {
  public:
    // Copies the pixels of `art` that are solid in the mask, which has its size.
    void add(const MaskPtr& mask, const ColorImage& art, std::uint8_t opacity);

    // The first of the batch's masks that is not its picture's, or else their number.
    std::size_t first_stranger(const Batch& batch) const;
    // There is no such mask. The top-left of `target` lies at `corner` in the world.
    void draw(const Batch& batch, const ColorImage& target, Point corner);

    std::size_t bytes_used() const;

  private:
    // A sprite, ready to be drawn.
    struct Stamp {
        std::uint8_t* kept;  // the pixels of the box, in kRgba; or null if it is painted afresh
        SmallBox box;        // in the world, and empty if it is out of view
    };
    using Stamps = std::vector<Stamp>;

    static Stamp stamp_of(const KeptPose& pose, Point anchor);
    Stamps find_poses(const Batch& batch, const Box& view);
    void keep_poses(const Batch& batch, Stamps& stamps);
    void draw_band(const Batch& batch, const Stamps& stamps, const ColorImage& band, Point corner,
                   StandIns& sprites) const;

    std::vector<MaskPtr> masks_;
    std::vector<OwnImage> images_;
    PoseCache cache_;
};

}  // namespace hitmask
