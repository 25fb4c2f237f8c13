#include "shape/shape.hpp"

#include "base/interrupt.hpp"

namespace hitmask {

bool Region::overlaps(const Piece& piece) const {
    Pulse pulse;
    return pieces(piece.box, [&](const Piece& own) {
        pulse.beat();
        return hitmask::overlaps(piece, own);
    });
}

bool Region::may_touch(const Box& window) const {
    Pulse pulse;
    return pieces(window, [&](const Piece& own) {
        pulse.beat();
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

void Watcher::watch(const Shape& shape) {
    unwatch();
    shape_ = &shape;
    next_ = shape.watchers_;
    if (next_) next_->previous_ = this;
    shape.watchers_ = this;
}

void Watcher::unwatch() {
    if (!shape_) return;
    (previous_ ? previous_->next_ : shape_->watchers_) = next_;
    if (next_) next_->previous_ = previous_;
    shape_ = nullptr;
    previous_ = next_ = nullptr;
}

Piece Shape::settled_piece() const {
    settle();
    Piece only;
    pieces(box_, [&](const Piece& piece) {
        only = piece;
        return true;
    });
    return only;
}

bool pieces_overlap(const Shape& a, const Shape& b) {
    Pulse pulse;
    return a.pieces(a.box() & b.box(), [&](const Piece& piece) {
        pulse.beat();
        return b.overlaps(piece);
    });
}

bool Group::pieces(const Box& window, Visitor<Piece> visit) const {
    return std::any_of(shapes_.begin(), shapes_.end(),
                       [&](const ShapePtr& shape) { return shape->pieces(window, visit); });
}

}  // namespace hitmask
