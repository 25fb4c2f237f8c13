#include "motion/sweep.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Whether the subject is blocked just where it is, at an offset.
bool stuck(const Piece& subject, Point offset, CandidateCache& candidates) {
    candidates.look(subject.box + offset);
    return candidates.blocks(subject, {offset, offset});
}

// A way this short, past this few pieces, is looked up once and not stretch by stretch.
constexpr Coord kShortWay = 1024;
constexpr std::size_t kFewPieces = 4;

// As walk(), when everything on the way is at hand.
std::optional<Step> walk_nearby(const Piece& subject, Path& path, Coord last,
                                const CandidateCache& candidates) {
    constexpr Coord kWorthAJump = 3, kStepsBetweenTries = 8;
    const ClosingRate rate(path);
    while (path.taken() < last) {
        const Coord free = candidates.steps_to_any(subject, path.offset(), rate) - 1;
        if (std::min(free, last - path.taken()) >= kWorthAJump) {
            path = path.at(std::min(path.taken() + free, last));
        }
        const Coord until = std::min(path.taken() + kStepsBetweenTries, last);
        for (; path.taken() < until; path.advance()) {
            const auto step = candidates.blocked_move(subject, path.offset(), path.next());
            if (step) return step;
        }
    }
    return std::nullopt;
}

// From the pivot to the furthest corner of the solid pixels' box, on screen.
double swing_radius(const Sprite& sprite) {
    const Affine affine = sprite.affine();
    const Box bounds = sprite.mask()->bounds();
    const Vec low = to_vec(bounds.corner()) - affine.pivot;
    const Vec high = to_vec({bounds.right, bounds.bottom}) - affine.pivot;
    return Vec{std::max(-low.x, high.x) * affine.stretch.x,
               std::max(-low.y, high.y) * affine.stretch.y}
        .length();
}

// Turns in steps that move no point by more than a pixel, and shares the path out between them.
std::optional<Hit> swing(const Sprite& sprite, Path path, double turn, CandidateCache& candidates) {
    const double radius = swing_radius(sprite);
    const double needed = std::ceil(radius * (std::abs(turn) * kRadiansPerDegree));
    if (!(needed <= kMaxResults))
        throw LimitError("turn would take more than " + limit_text(kMaxResults) + " steps");
    const Coord turns = std::max<Coord>(floor_coord(needed), 1);
    const Box disc = Box::of(sprite.anchor()).grown(ceil_coord(radius) + 1);
    if (!candidates.source().may_touch(disc | (disc + path.delta()))) return std::nullopt;

    const auto share = [&](Coord done) {
        return static_cast<double>(done) / static_cast<double>(turns);
    };
    const auto turn_to = [&](Sprite& turning, Coord done) -> std::optional<Hit> {
        const double free_angle = turning.pose().angle;
        const auto before = path.delta().y > 0 ? std::make_unique<Sprite>(turning) : nullptr;
        const Piece free = before ? before->piece() : Piece{};
        candidates.falls_turning_from(before ? &free : nullptr);
        Pose pose = sprite.pose();
        pose.angle += turn * share(done);
        turning.set_pose(pose);
        std::optional<Hit> hit;
        if (stuck(turning.piece(), path.offset(), candidates)) {
            hit = hit_on_path(turning, path, {path.offset(), path.offset()}, candidates);
            hit->angle = free_angle;
        }
        candidates.falls_turning_from(nullptr);
        return hit;
    };
    Sprite turning = sprite;
    InterruptCheck interrupt;
    for (Coord done = 0; done < turns; ++done, interrupt.poll(64 + turning.box().width())) {
        const Coord last = path.length() * (done + 1) / turns;
        const std::optional<Step> step = walk(turning.piece(), path, last, candidates);
        std::optional<Hit> hit =
            step ? hit_on_path(turning, path, *step, candidates) : turn_to(turning, done + 1);
        if (!hit) continue;
        hit->fraction = std::clamp(hit->fraction, share(done), share(done + 1));
        hit->distance = hit->fraction * to_vec(path.delta()).length();
        return hit;
    }
    return std::nullopt;
}

// Sets where a ray enters the pixel that blocks it, coming from the pixel `free`.
void set_entry(Hit& hit, Vec start, Vec end, Point free, Point blocked) {
    const Vec line = end - start;
    const bool across_x = blocked.x != free.x;
    const Vec border = to_vec({std::max(free.x, blocked.x), std::max(free.y, blocked.y)});
    const double gone = std::abs(across_x ? border.x - start.x : border.y - start.y);
    const double all = std::abs(across_x ? line.x : line.y);
    hit.fraction = std::min(gone / all, 1.0);
    // Dividing first keeps a straight ray's distance exact, and a very short one from underflow.
    hit.distance = std::min(gone, all) * Vec{line.x / all, line.y / all}.length();
    if (!std::isfinite(hit.distance)) hit.distance = hit.fraction * line.length();

    const auto inside = [](double value, Coord pixel) {
        const auto low = static_cast<double>(pixel);
        return std::clamp(value, low, std::nextafter(low + 1, low));
    };
    const Vec entry = start + line * hit.fraction;
    hit.position = {inside(across_x ? border.x : entry.x, free.x),
                    inside(blocked.y != free.y ? border.y : entry.y, free.y)};
}

}  // namespace

Path path_of(Vec position, Snap snap, Vec delta) {
    check_coordinates("position + delta", position + delta);
    return Path::between_centers(snap_point(position + delta, snap) - snap_point(position, snap));
}

std::optional<Step> walk(const Piece& subject, Path& path, Coord last, CandidateCache& candidates) {
    // One step further, in case the last is half of a corner.
    const auto way_to = [&](Coord steps) {
        return (subject.box + path.offset()) | (subject.box + path.at(steps + 1).offset());
    };
    if (last - path.taken() <= kShortWay && candidates.look(way_to(last), kFewPieces)) {
        return walk_nearby(subject, path, last, candidates);
    }
    for (InterruptCheck interrupt; path.taken() < last;
         interrupt.poll(256 + subject.box.area() / 4)) {
        skip_clear_way(path, last, subject.box, candidates.source());
        const Coord until = std::min(path.taken() + kNearSteps, last);
        candidates.look(way_to(until));
        if (const auto step = walk_nearby(subject, path, until, candidates)) return step;
    }
    return std::nullopt;
}

Hit hit_on_path(const Sprite& sprite, const Path& path, Step step,
                const CandidateCache& candidates) {
    Hit hit(sprite.snapshot_moved(step.to), sprite.piece(), step, to_vec(path.delta()), candidates);
    hit.position = to_vec(sprite.anchor() + path.offset());
    hit.angle = sprite.pose().angle;
    hit.fraction = path.fraction();
    hit.distance = hit.fraction * to_vec(path.delta()).length();
    return hit;
}

std::optional<Hit> sweep(const Sprite& sprite, Vec delta, double turn,
                         const ObstacleSource& source) {
    Path path = path_of(sprite.position(), sprite.snap(), delta);
    CandidateCache candidates(source, true);
    const Piece subject = sprite.piece();
    if (stuck(subject, {}, candidates)) {
        Hit hit = hit_on_path(sprite, path, {}, candidates);
        hit.position = sprite.position();
        hit.started_inside = true;
        return hit;
    }
    if (sprite.mask()->count() == 0) return std::nullopt;
    if (turn != 0) return swing(sprite, path, turn, candidates);
    const std::optional<Step> step = walk(subject, path, path.length(), candidates);
    if (!step) return std::nullopt;
    return hit_on_path(sprite, path, *step, candidates);
}

std::optional<Hit> raycast(Vec start, Vec end, const ObstacleSource& source) {
    const Point first = floor_point(start);
    const Piece tip = Piece::solid(Box::of(first));
    Path path = Path::between_points(start, end);
    CandidateCache candidates(source, false);
    const bool inside = stuck(tip, {}, candidates);
    const std::optional<Step> step = inside ? Step{} : walk(tip, path, path.length(), candidates);
    if (!step) return std::nullopt;

    Hit hit(std::make_shared<SolidBox>(tip.box + step->to), tip, *step, end - start, candidates);
    hit.position = start;
    hit.started_inside = inside;
    if (!inside) set_entry(hit, start, end, first + path.offset(), first + step->to);
    return hit;
}

}  // namespace hitmask
