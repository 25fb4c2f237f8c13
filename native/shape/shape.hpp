// Anything that has solid pixels in world coordinates.
#pragma once

#include <memory>
#include <vector>

#include "base/visitor.hpp"
#include "shape/piece.hpp"

namespace hitmask {

// A set of pixels, seen as pieces.
class Region {
  public:
    virtual ~Region() = default;

    // Visits at least the pieces that have a solid pixel in the window.
    virtual bool pieces(const Box& window, Visitor<Piece> visit) const = 0;

    // If the region is known to be just one mask, that mask, and where its top-left lies.
    const Mask* single_mask() const { return single_mask_; }
    Point origin() const { return origin_; }

    bool overlaps(const Piece& piece) const {
        if (!single_mask_ || !piece.mask) return any_piece_overlaps(piece);
        return piece.mask->overlaps(*single_mask_, origin_ - piece.origin);
    }
    bool contains(Point pixel) const {
        if (single_mask_) return single_mask_->view().contains(pixel - origin_);
        return pieces(Box::of(pixel), [&](const Piece& own) { return own.contains(pixel); });
    }
    bool may_touch(const Box& window) const;
    // Adds the pixels to a bitmap whose top-left is at `corner`.
    void paint(Bitmap& target, Point corner) const;
    // The pixels of a window, whose size the caller has checked.
    Bitmap render(const Box& window) const;

  protected:
    mutable const Mask* single_mask_ = nullptr;
    Point origin_;

  private:
    bool any_piece_overlaps(const Piece& piece) const;
};

class Shape;
using ShapePtr = std::shared_ptr<const Shape>;

// A pointer that owns nothing, so that copying it writes no reference count.
template <class Pixels>
std::shared_ptr<const Pixels> borrowed(const Pixels& pixels) {
    return {std::shared_ptr<const Pixels>(), &pixels};
}

// Is told when its shape changes or is destroyed. Either of the two may die first.
class Observer {
  public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    const Shape* shape() const { return shape_; }

  protected:
    ~Observer() { detach(); }
    void observe(const Shape& shape);
    void detach();

  private:
    friend class Shape;
    virtual void changed() = 0;
    virtual void gone() = 0;  // must detach

    const Shape* shape_ = nullptr;
    Observer *previous_ = nullptr, *next_ = nullptr;
};

// A region that a user holds: a sprite, terrain, or a rectangle.
class Shape : public Region {
  public:
    Shape() = default;
    // A copy has no observers.
    Shape(const Shape& other) : Region(other), box_(other.box_) {}
    Shape& operator=(const Shape&) = delete;
    ~Shape() override {
        while (observers_) observers_->gone();
    }

    // No solid pixel lies outside this box.
    const Box& box() const { return box_; }
    // A cheap copy that later changes do not reach.
    virtual ShapePtr snapshot() const = 0;
    // If the shape is just one sampler, whose reach is its box. Valid until it changes.
    virtual const Sampler* sampler() const { return nullptr; }
    // Afterwards no piece is a sampler.
    virtual void rasterize() const {}
    // The one piece of a sprite or solid box. Not for terrain.
    Piece only_piece() const;
    // The same, but never a sampler.
    Piece rasterized_piece() const {
        rasterize();
        return only_piece();
    }

  protected:
    // Every change to the pixels ends with this call.
    void changed(const Box& box) {
        box_ = box;
        for (Observer* observer = observers_; observer; observer = observer->next_)
            observer->changed();
    }

  private:
    friend class Observer;
    Box box_;
    mutable Observer* observers_ = nullptr;
};

bool pieces_overlap(const Shape& a, const Shape& b);

inline bool single_masks_overlap(const Shape& a, const Shape& b) {
    return a.single_mask()->overlaps(*b.single_mask(), b.origin() - a.origin());
}

inline bool overlaps(const Shape& a, const Shape& b) {
    if (a.single_mask() && b.single_mask()) return single_masks_overlap(a, b);
    return a.box().meets(b.box()) && pieces_overlap(a, b);
}

// A mask that lies somewhere. It is the snapshot of a sprite that has been rasterized.
class PlacedMask final : public Shape {
  public:
    PlacedMask(MaskPtr mask, Point at) : mask_(std::move(mask)) {
        single_mask_ = mask_.get();
        origin_ = at;
        changed(mask_->bounds() + at);
    }

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return box().meets(window) && visit({box(), origin_, single_mask_});
    }
    ShapePtr snapshot() const override { return std::make_shared<PlacedMask>(*this); }

  private:
    MaskPtr mask_;
};

// One piece, whose pixels belong to another. If it is a sampler, it is never rasterized.
class BorrowedPiece final : public Shape {
  public:
    explicit BorrowedPiece(const Piece& piece) : piece_(piece) {
        single_mask_ = piece.mask;
        origin_ = piece.origin;
        changed(piece.box);
    }

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return box().meets(window) && visit(piece_);
    }
    ShapePtr snapshot() const override { return borrowed(*this); }

  private:
    Piece piece_;
};

// A solid rectangle.
class SolidBox final : public Shape {
  public:
    SolidBox() = default;
    explicit SolidBox(const Box& box) { place(box); }

    void place(const Box& box) { changed(box); }
    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return box().meets(window) && visit(Piece::solid(box()));
    }
    ShapePtr snapshot() const override { return std::make_shared<SolidBox>(*this); }
};

// The union of some snapshots.
class ShapeUnion final : public Region {
  public:
    explicit ShapeUnion(std::vector<ShapePtr> shapes) : shapes_(std::move(shapes)) {}

    bool pieces(const Box& window, Visitor<Piece> visit) const override;

  private:
    std::vector<ShapePtr> shapes_;
};

}  // namespace hitmask
