#include "shape/sprite.hpp"

#include "shape/turntable.hpp"

namespace hitmask {
namespace {

// A body takes its sprite's scale and pivot, but never flips or turns.
Pose body_pose(const Pose& own, Point frame_size, Point corner) {
    Pose pose;
    pose.scale = own.scale;
    pose.cover = own.cover;
    pose.pivot_kind = PivotKind::kPoint;
    pose.pivot = own.pivot_in(frame_size) - to_vec(corner);
    return pose;
}

}  // namespace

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
    if (body_) {
        const PoseState& state = *body_->pose_state_;
        body_->set_pose(body_pose(pose, state.frame_size, state.corner));
    }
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

void Sprite::set_body(const BodyMask& body) {
    std::unique_ptr<Sprite> made;
    if (body.mask) {
        made = std::make_unique<Sprite>();
        made->set_mask_and_pose(body.mask, body_pose(pose(), body.frame_size, body.corner));
        made->pose_state_->frame_size = body.frame_size;
        made->pose_state_->corner = body.corner;
        made->place(position_, snap_);
    }
    body_ = std::move(made);
    changed(box());
}

BodyMask Sprite::body_mask() const {
    if (!body_) return {};
    return {body_->mask_, body_->pose_state_->frame_size, body_->pose_state_->corner};
}

void Sprite::place_body() { body_->place(position_, snap_); }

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
