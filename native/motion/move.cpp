#include "motion/move.hpp"

#include <set>

#include "base/interrupt.hpp"
#include "motion/neighborhood.hpp"
#include "motion/sweep.hpp"
#include "narrow_phase/separation.hpp"

namespace hitmask {
namespace {

constexpr Point kDown{0, 1}, kUp{0, -1}, kLeft{-1, 0}, kRight{1, 0};

// The real coordinate for a sprite that aimed at `target`, and ends in `pixel`.
double resting_place(double target, Coord pixel, Snap snap, bool blocked) {
    if (blocked) return static_cast<double>(pixel);
    const double carried = target + static_cast<double>(pixel - snap_coord(target, snap));
    // Across zero, a fraction can snap the other way, and then it has to go.
    return snap_coord(carried, snap) == pixel ? carried : static_cast<double>(pixel);
}

// Allocates nothing for the few numbers of an ordinary move, and stays quick for a long slide.
class SmallSet {
  public:
    // False if it was there already.
    bool add(std::uint64_t number) {
        if (first_.contains(number)) return false;
        if (first_.size() == kFew) return rest_.insert(number).second;
        first_.push_back(number);
        return true;
    }

  private:
    static constexpr std::size_t kFew = 8;
    SmallList<std::uint64_t, kFew> first_;
    std::set<std::uint64_t> rest_;
};

class Mover {
  public:
    Mover(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source)
        : sprite_(sprite),
          subject_(sprite.piece()),
          delta_(delta),
          options_(options),
          path_(path_of(sprite.position(), sprite.snap(), delta)),
          candidates_(source, true) {}

    Move run() {
        if (!subject_.box.empty()) {
            if (blocked({}))
                at_ = *separation(sprite_.rasterized_piece(), SolidObstacles(candidates_));
            walk();
            result_.on_floor = (blocked_y_ && delta_.y > 0) || blocked(kDown);
            result_.on_wall = blocked(kLeft) || blocked(kRight);
            result_.on_ceiling = blocked(kUp);
        } else {
            at_ = path_.delta();
        }
        const Point pixel = sprite_.anchor() + at_;
        const Vec target = sprite_.position() + delta_;
        result_.position = {resting_place(target.x, pixel.x, sprite_.snap(), dropped_x_),
                            resting_place(target.y, pixel.y, sprite_.snap(), dropped_y_)};
        check_coordinates("the end of the move", result_.position);
        return std::move(result_);
    }

  private:
    void walk() {
        while (!path_.finished()) {
            interrupt_.poll();
            if (path_.length() - path_.taken() > kNearSteps) skip();
            for (Coord steps = 0; steps < kNearSteps && !path_.finished(); ++steps) {
                if (!take(path_.next())) {
                    const Point left = path_.delta() - path_.offset();
                    dropped_x_ |= left.x != 0;
                    dropped_y_ |= left.y != 0;
                    return;
                }
                path_.advance();
            }
        }
    }

    // The margin keeps to single steps wherever there is a floor to stick to.
    void skip() {
        const Point before = path_.offset();
        if (blocked_x_ || blocked_y_) {
            // Every step is dropped until the next along the other axis.
            return skip_while(path_, path_.length(), [&](const Path& ahead) {
                return blocked_x_ ? ahead.offset().y == before.y : ahead.offset().x == before.x;
            });
        }
        skip_clear_way(path_, path_.length(), subject_.box.grown(1) + (at_ - before),
                       candidates_.source());
        go(path_.offset() - before);
    }

    // Takes one move of the path, or as much of it as is open. False if the walk is over.
    bool take(Point move) {
        const Point across{move.x, 0}, down{0, move.y};
        if (move.x && move.y) {
            look_around();
            const std::optional<Step> step = candidates_.blocked_move(subject_, at_, move);
            if (!step) {
                step_aside(move);
                return true;
            }
            if (!options_.slide) return blocked(across) && climb(across) ? take(down) : stop(*step);
            return take(across) && take(down);
        }
        bool& known = move.x ? blocked_x_ : blocked_y_;
        if (!known) {
            if (!blocked(move)) {
                move.x ? step_aside(move) : go(move);
                return true;
            }
            if (move.x && climb(move)) return true;
            if (!options_.slide) return stop({at_, at_ + move});
            record({at_, at_ + move});
            known = true;
            (move.x ? dropped_x_ : dropped_y_) = true;
        }
        // Nothing more can happen once every axis is either blocked here or has no steps left.
        const Point left = path_.delta() - path_.offset();
        return (!blocked_x_ && left.x) || (!blocked_y_ && left.y);
    }

    // Goes sideways. If that leaves the floor, follows it down.
    void step_aside(Point move) {
        const bool grounded = options_.stick && delta_.y >= 0 && blocked(kDown);
        go(move);
        if (!grounded) return;
        const Point level = at_;
        for (Coord drop = move.y; !blocked(kDown); ++drop) {
            if (drop >= options_.stick) return go(level - at_);
            go(kDown);
        }
    }

    // Rises until a blocked way sideways is open, and takes it. False, and no move, if it never is.
    bool climb(Point across) {
        const Point foot = at_;
        for (Coord rise = 0; rise < options_.step && !blocked(kUp); ++rise) {
            at_ = at_ + kUp;
            if (blocked(across)) continue;
            go(across);
            return true;
        }
        at_ = foot;
        return false;
    }

    void go(Point by) {
        if (by == Point{}) return;
        at_ = at_ + by;
        blocked_x_ = blocked_y_ = false;
    }

    bool blocked(Point move) {
        look_around();
        interrupt_.poll(effort_);
        const Step step{at_, at_ + move};
        if (!neighborhood_.is_drawn()) return candidates_.blocks(subject_, step);
        return neighborhood_.meets(*subject_.mask, subject_.origin + step.to);
    }

    // Makes sure that the pieces within a step are at hand, and takes those for the next few.
    void look_around() {
        if (!roaming_.contains(at_)) look_ahead();
    }
    void look_ahead() {
        const Point ahead = path_.at(path_.taken() + kNearSteps).offset() - path_.offset();
        roaming_ = (Box::of(at_) | Box::of(at_ + ahead)).grown(2);
        const Box last = subject_.box + Point{roaming_.right, roaming_.bottom};
        candidates_.look((subject_.box + (roaming_.corner() - Point{1, 1})) | last);
        neighborhood_.draw(candidates_, subject_);
    }

    bool stop(Step step) {
        record(step);
        return false;
    }

    void record(Step step) {
        look_around();
        const bool sideways = step.to.y == step.from.y;
        SmallList<const Obstacle*, 4> blockers;
        candidates_.blockers(subject_, step, [&](const Obstacle& obstacle) {
            if (!blockers.size() || blockers.end()[-1] != &obstacle) blockers.push_back(&obstacle);
            return false;
        });
        if (blockers.size() > 1) std::sort(blockers.begin(), blockers.end(), added_earlier);
        const std::size_t before = result_.hits.size();
        for (const Obstacle* obstacle : blockers) {
            if (!seen_.add(2 * obstacle->order + sideways)) continue;
            std::vector<Hit>& hits = result_.hits;
            if (hits.size() == before) {
                hits.push_back(hit_on_path(sprite_, path_, step, candidates_));
                hits.back().position = to_vec(sprite_.anchor() + at_);
            } else {
                hits.push_back(hits.back());
            }
            if (blockers.size() > 1) hits.back().single_out(*obstacle);
        }
    }

    const Sprite& sprite_;
    const Piece subject_;
    const Vec delta_;
    const MoveOptions options_;
    Path path_;
    CandidateCache candidates_;
    Point at_;                                    // the offset reached
    bool blocked_x_ = false, blocked_y_ = false;  // the path's steps, from where the sprite is now
    bool dropped_x_ = false, dropped_y_ = false;  // whether any step was not taken
    SmallSet seen_;  // each obstacle that has a hit, and along which axis
    Box roaming_;    // the offsets for which `candidates_` holds enough
    NeighborhoodMask neighborhood_;
    const Coord effort_ = 32 + subject_.box.area() / kWordBits;
    Move result_;
    InterruptCheck interrupt_;
};

}  // namespace

Move plan_move(const Sprite& sprite, Vec delta, MoveOptions options, const ObstacleSource& source) {
    return Mover(sprite, delta, options, source).run();
}

}  // namespace hitmask
