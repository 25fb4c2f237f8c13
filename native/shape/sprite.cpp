#include "shape/sprite.hpp"

namespace hitmask {

Body::Body(const Body& other)
    : Shape(other),
      footprint_(other.footprint_),
      anchor_(other.anchor_),
      position_(other.position_),
      snap_(other.snap_),
      frame_(other.frame_),
      reach_(other.reach_),
      mask_(other.mask_),
      posing_(other.posing_ ? std::make_unique<Posing>(*other.posing_) : nullptr) {}

void Body::dress(const MaskPtr& mask, const Pose& pose) {
    if (mask == mask_ && pose == this->pose()) return;  // the footprint is still good
    const Affine affine(pose, mask->width(), mask->height());
    const Box frame = posed_frame(*mask, affine);
    if (!posing_ && !(pose == kUnposed)) posing_ = std::make_unique<Posing>();
    // Nothing after this can throw.
    frame_ = SmallBox::exactly(frame);
    if (posing_) posing_->pose = pose;
    if (mask != mask_) mask_ = mask;
    if (affine.upright()) {
        footprint_ = mask_;
        reach_ = SmallBox::of(mask_->bounds() + frame.corner());
    } else {
        footprint_.reset();
        const Sampler& sampler = posing_->sampler.emplace(*mask_, affine, frame, pose.cover);
        reach_ = SmallBox::of(sampler.reach() + frame.corner());
        posing_->uses_left =
            frame.area() / 128;  // a use costs about what drawing that many pixels does
    }
    plain_ = footprint_.get();
    moved();
}

void Body::settle() const {
    if (footprint_) return;
    Bitmap bitmap(frame().width(), frame().height());
    posing_->sampler->paint(bitmap, {});
    footprint_ = make_mask(std::move(bitmap));
    plain_ = footprint_.get();
}

ShapePtr Body::snapshot_moved(Point by) const {
    if (footprint_) return std::make_shared<Imprint>(footprint_, origin_ + by);
    const auto copy = std::make_shared<Body>(*this);
    copy->anchor_ = anchor_ + by;
    copy->moved();
    return copy;
}

Placed Body::footprint() const {
    settle();
    return {footprint_, frame().corner()};
}

}  // namespace hitmask
