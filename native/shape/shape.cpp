#include "shape/shape.hpp"

#include "base/interrupt.hpp"

namespace hitmask {

bool Region::any_piece_overlaps(const Piece& piece) const {
    InterruptCheck interrupt;
    return pieces(piece.box, [&](const Piece& own) {
        interrupt.poll();
        return hitmask::overlaps(piece, own);
    });
}

bool Region::may_touch(const Box& window) const {
    InterruptCheck interrupt;
    return pieces(window, [&](const Piece& own) {
        interrupt.poll();
        return own.may_touch(window);
    });
}

void Region::paint(Bitmap& target, Point corner) const {
    pieces(target.box() + corner, [&](const Piece& own) {
        own.paint(target, corner);
        return false;
    });
}

Bitmap Region::render(const Box& window) const {
    Bitmap bitmap(window.width(), window.height());
    paint(bitmap, window.corner());
    return bitmap;
}

void Observer::observe(const Shape& shape) {
    detach();
    shape_ = &shape;
    next_ = shape.observers_;
    if (next_) next_->previous_ = this;
    shape.observers_ = this;
}

void Observer::detach() {
    if (!shape_) return;
    (previous_ ? previous_->next_ : shape_->observers_) = next_;
    if (next_) next_->previous_ = previous_;
    shape_ = nullptr;
    previous_ = next_ = nullptr;
}

Piece Shape::only_piece() const {
    Piece only;
    pieces(box_, [&](const Piece& piece) {
        only = piece;
        return true;
    });
    assert(!only.tile);
    return only;
}

bool pieces_overlap(const Shape& a, const Shape& b) {
    InterruptCheck interrupt;
    return a.pieces(a.box() & b.box(), [&](const Piece& piece) {
        interrupt.poll();
        return b.overlaps(piece);
    });
}

bool ShapeUnion::pieces(const Box& window, Visitor<Piece> visit) const {
    return std::any_of(shapes_.begin(), shapes_.end(),
                       [&](const ShapePtr& shape) { return shape->pieces(window, visit); });
}

}  // namespace hitmask
