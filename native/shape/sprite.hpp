// The native half of a sprite: a mask, a pose and a position, and for movers a body and a memory.
#pragma once

#include "shape/last_move.hpp"
#include "shape/shape.hpp"

namespace hitmask {

// A steady shape that a sprite moves by. It lies at `corner` in a frame that the pivot places.
struct BodyMask {
    MaskPtr mask;
    Point frame_size, corner;
};

// A new pose is only sampled, where a query looks. Once it has been used often enough to repay the
// work it is rasterized, and that one footprint is kept until the pose changes. The pixels are the
// same either way. Because queries fill this cache, two threads must not share a sprite.
class Sprite final : public Shape {
  public:
    Sprite() { single_mask_ = footprint_.get(); }
    // A copy has the same pixels, but no body mask and no memory.
    Sprite(const Sprite& other);

    const MaskPtr& mask() const { return mask_; }
    const Pose& pose() const { return pose_state_ ? pose_state_->pose : kUnposed; }
    Vec position() const { return position_; }
    Snap snap() const { return snap_; }
    Point anchor() const { return anchor_; }  // the snapped position
    // Whether it is neither flipped, scaled nor turned.
    bool is_upright() const { return affine().upright(); }

    // These throw LimitError, and then change nothing.
    void set_mask_and_pose(const MaskPtr& mask, const Pose& pose);
    void set_pose(const Pose& pose) { set_mask_and_pose(mask_, pose); }
    // With no mask, the body is the footprint again.
    void set_body(const BodyMask& body);

    // What moves, blocks movers and rides: this sprite, or one that follows it.
    const Sprite& body() const { return body_ ? *body_ : *this; }
    bool has_body_mask() const { return body_ != nullptr; }
    // Its mask is null if it has none.
    BodyMask body_mask() const;

    // Starts to fetch what a new mask and a move will read. In a crowd it has left the cache.
    void prefetch_state() const {
        prefetch_bytes(pose_state_.get(), pose_state_ ? sizeof(Pose) : 0);
        prefetch_bytes(last_move_.get(), last_move_ ? sizeof(LastMove) : 0);
    }

    // Null until it has been moved.
    const LastMove* last_move() const { return last_move_.get(); }
    void remember(const LastMove& move) {
        if (!last_move_) last_move_ = std::make_unique<LastMove>();
        *last_move_ = move;
    }
    void forget() { last_move_.reset(); }

    void place(Vec position, Snap snap) {
        assert(in_limits(position));
        position_ = position;
        snap_ = snap;
        if (body_) place_body();
        const Point anchor = snap_point(position, snap);
        if (anchor == anchor_ && !reports_fractions_) return;
        anchor_ = anchor;
        moved();
    }

    // From now on, observers are also told of a move within one pixel.
    void report_fractions() { reports_fractions_ = true; }

    Box frame() const { return frame_.wide() + anchor_; }
    Box bounds() const { return rasterized_piece().box; }
    MaskAt footprint() const;
    Vec to_local(Vec world) const { return affine().to_local(world - to_vec(anchor_)); }
    Vec to_world(Vec local) const { return affine().to_screen(local) + to_vec(anchor_); }
    Affine affine() const { return {pose(), mask_->width(), mask_->height()}; }

    // Valid until the pose or mask changes.
    Piece piece() const {
        if (!single_mask_ && --pose_state_->uses_left < 0) rasterize();
        return single_mask_ ? Piece::of(*single_mask_, origin_)
                            : Piece::of(*pose_state_->sampler, box());
    }

    // The same, but always a mask.
    Piece footprint_piece() const {
        rasterize();
        return piece();
    }

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return box().meets(window) && visit(piece());
    }
    const Sampler* sampler() const override {
        return single_mask_ ? nullptr : &*pose_state_->sampler;
    }
    // The pose's sampler, even once it is rasterized; null if the sprite is upright. Its pixels
    // count from the top-left of box().
    const Sampler* pose_sampler() const {
        return footprint_ == mask_ ? nullptr : &*pose_state_->sampler;
    }
    void rasterize() const override;
    // Spares it that work, given the footprint of another sprite with its mask and pose.
    void adopt(const MaskPtr& footprint) {
        footprint_ = footprint;
        single_mask_ = footprint_.get();
    }
    ShapePtr snapshot() const override { return snapshot_moved({}); }
    ShapePtr snapshot_moved(Point by) const;

  private:
    // Kept apart, since many sprites never need it, and smaller ones are quicker to visit.
    struct PoseState {
        Pose pose;
        std::optional<PoseSampler> sampler;
        Coord uses_left = 0;
        Point frame_size, corner;  // in a sprite that is another's body, those of its `BodyMask`
    };
    static constexpr Pose kUnposed{};

    void place_body();

    void moved() {
        origin_ = frame_.wide().corner() + anchor_;
        changed(reach_.wide() + anchor_);
    }

    // What queries and moves touch comes first, to share the fewest cache lines.
    mutable MaskPtr footprint_ = empty_mask();  // null while the pose is only sampled
    std::unique_ptr<Sprite> body_;              // null unless it has a body mask
    Point anchor_;
    Vec position_;
    Snap snap_ = Snap::kFloor;
    bool reports_fractions_ = false;
    SmallBox frame_{};  // the whole posed frame, from the anchor
    SmallBox reach_{};  // around what is solid, likewise
    MaskPtr mask_ = empty_mask();
    std::unique_ptr<PoseState> pose_state_;  // null until it has had a pose
    std::unique_ptr<LastMove> last_move_;
};

// The same answer as for any two shapes, with no virtual call.
inline bool overlaps(const Sprite& a, const Sprite& b) {
    if (a.single_mask() && b.single_mask()) return single_masks_overlap(a, b);
    return a.box().meets(b.box()) && shared_pixel(a.piece(), b.piece());
}

}  // namespace hitmask
