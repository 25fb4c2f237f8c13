// What a moving thing can run into: one shape, or some layers of a world.
#pragma once

#include "base/small_list.hpp"
#include "motion/path.hpp"
#include "shape/shape.hpp"

namespace hitmask {

struct Obstacle {
    const Shape* shape = nullptr;
    void* owner = nullptr;    // the binding's object for it
    std::uint64_t order = 0;  // of adding
    bool one_way = false;
};

inline bool added_earlier(const Obstacle* a, const Obstacle* b) { return a->order < b->order; }

class ObstacleSource {
  public:
    virtual ~ObstacleSource() = default;
    // Visits the obstacles whose boxes meet the window, in any order. Calls must not be nested.
    virtual bool obstacles(const Box& window, Visitor<Obstacle> visit) const = 0;

    virtual bool is_one_shape() const { return false; }

    bool may_touch(const Box& window) const {
        return obstacles(window, [&](const Obstacle& one) { return one.shape->may_touch(window); });
    }
};

class SingleObstacle final : public ObstacleSource {
  public:
    SingleObstacle() = default;
    SingleObstacle(const Shape& shape, void* owner) : obstacle_{&shape, owner} {}

    bool obstacles(const Box& window, Visitor<Obstacle> visit) const override {
        return obstacle_.shape->box().meets(window) && visit(obstacle_);
    }
    bool is_one_shape() const override { return true; }

  private:
    Obstacle obstacle_;
};

// A move of the subject from one offset to a neighbouring one, or to the same.
struct Step {
    Point from, to;
};

// The pieces of a source around a subject, looked up once for the next several steps.
class CandidateCache {
  public:
    struct Part {
        Piece piece;
        const Obstacle* obstacle;
    };
    using Parts = SmallList<Part, 12>;

    // `one_way` says whether to let the subject through such obstacles, or treat them as solid.
    CandidateCache(const ObstacleSource& source, bool one_way)
        : source_(source), one_way_(one_way) {}

    // False if the window holds more than `most` pieces, and then nothing is at hand.
    bool look(const Box& window, std::size_t most = kMaxResults);
    const Box& window() const { return window_; }
    const Parts& parts() const { return parts_; }

    // These need the subject to lie in the window, both before and after the step.
    bool blocks(const Piece& subject, Step step) const {
        for (const Part& part : parts_) {
            if (stops(part, subject, step)) return true;
        }
        return false;
    }
    // How many steps the subject certainly needs, from an offset, to reach anything in the window.
    Coord steps_to_any(const Piece& subject, Point offset, const ClosingRate& rate) const;
    // Visits what stops a blocked step. An obstacle may come more than once, but never after
    // another.
    bool blockers(const Piece& subject, Step step, Visitor<Obstacle> visit) const;
    // Where the next move of a path, from the offset `from`, is blocked, if it is.
    std::optional<Step> blocked_move(const Piece& subject, Point from, Point move) const {
        const Step whole{from, from + move};
        if (blocks(subject, whole)) return whole;
        return move.x && move.y ? blocked_corner(subject, whole) : std::nullopt;
    }

    // While this is set, a step that goes nowhere is a turn from that pose by a falling subject.
    // A one-way shape blocks it, or the subject could turn its way in and then fall through.
    void falls_turning_from(const Piece* pose) { before_turn_ = pose; }

    const ObstacleSource& source() const { return source_; }
    bool lets_through(const Obstacle& obstacle) const { return one_way_ && obstacle.one_way; }

  private:
    std::optional<Step> blocked_corner(const Piece& subject, Step whole) const;
    bool stops(const Part& part, const Piece& subject, Step step) const {
        if (!lets_through(*part.obstacle)) return overlaps(subject, part.piece, step.to);
        const Piece* const before = step.to == step.from + Point{0, 1} ? &subject : before_turn_;
        return before && overlaps(subject, part.piece, step.to) &&
               !part.obstacle->shape->overlaps(*before + step.from);
    }

    const ObstacleSource& source_;
    bool one_way_;
    const Piece* before_turn_ = nullptr;
    Box window_;
    Parts parts_;
};

// The shapes of a whole source that are not let through, as one region.
class SolidObstacles final : public Region {
  public:
    explicit SolidObstacles(const CandidateCache& rules) : rules_(rules) {}

    bool pieces(const Box& window, Visitor<Piece> visit) const override {
        return rules_.source().obstacles(window, [&](const Obstacle& obstacle) {
            return !rules_.lets_through(obstacle) && obstacle.shape->pieces(window, visit);
        });
    }

  private:
    const CandidateCache& rules_;
};

// Skips for as long as a box that travels with the path certainly touches nothing.
void skip_clear_way(Path& path, Coord last, const Box& box, const ObstacleSource& source);

}  // namespace hitmask
