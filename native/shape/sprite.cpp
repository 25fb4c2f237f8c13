#include "shape/sprite.hpp"

namespace hitmask {

Sprite::Sprite(const Sprite& other)
    : Shape(other),
      footprint_(other.footprint_),
      anchor_(other.anchor_),
      position_(other.position_),
      snap_(other.snap_),
      frame_(other.frame_),
      reach_(other.reach_),
      mask_(other.mask_),
      pose_state_(other.pose_state_ ? std::make_unique<PoseState>(*other.pose_state_) : nullptr) {}

void Sprite::set_mask_and_pose(const MaskPtr& mask, const Pose& pose) {
    if (mask == mask_ && pose == this->pose()) return;  // the footprint is still good
    const Affine affine(pose, mask->width(), mask->height());
    const Box frame = posed_frame(*mask, affine);
    if (!pose_state_ && !(pose == kUnposed)) pose_state_ = std::make_unique<PoseState>();
    // Nothing after this can throw.
    frame_ = SmallBox::exactly(frame);
    if (pose_state_) pose_state_->pose = pose;
    if (mask != mask_) mask_ = mask;
    if (affine.upright()) {
        footprint_ = mask_;
        reach_ = SmallBox::of(mask_->bounds() + frame.corner());
    } else {
        footprint_.reset();
        const PoseSampler& sampler =
            pose_state_->sampler.emplace(*mask_, affine, frame, pose.cover);
        reach_ = SmallBox::of(sampler.reach());
        // One sampled test costs about as much as rasterizing 128 pixels.
        pose_state_->uses_left = frame.area() / 128;
    }
    single_mask_ = footprint_.get();
    moved();
}

void Sprite::rasterize() const {
    if (footprint_) return;
    Bitmap bitmap(frame().width(), frame().height());
    pose_state_->sampler->paint(bitmap, box() - frame().corner());
    footprint_ = make_mask(std::move(bitmap));
    single_mask_ = footprint_.get();
}

ShapePtr Sprite::snapshot_moved(Point by) const {
    if (footprint_) return std::make_shared<PlacedMask>(footprint_, origin_ + by);
    const auto copy = std::make_shared<Sprite>(*this);
    copy->anchor_ = anchor_ + by;
    copy->moved();
    return copy;
}

MaskAt Sprite::footprint() const {
    rasterize();
    return {footprint_, frame().corner()};
}

}  // namespace hitmask
