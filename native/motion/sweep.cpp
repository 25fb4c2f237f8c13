#include "motion/sweep.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Whether the subject is blocked just where it is, at an offset.
bool stuck(const Piece& subject, Point offset, Nearby& nearby) {
    nearby.look(subject.box + offset);
    return nearby.blocks(subject, {offset, offset});
}

// A way this short, past this few pieces, is looked up once and not stretch by stretch.
constexpr Coord kShortWay = 1024;
constexpr std::size_t kFewPieces = 4;

// As walk(), when everything on the way is at hand.
std::optional<Step> walk_nearby(const Piece& subject, Path& path, Coord last,
                                const Nearby& nearby) {
    constexpr Coord kWorthAJump = 3, kStepsBetweenTries = 8;
    const Pace pace(path);
    while (path.taken() < last) {
        const Coord free = nearby.steps_to_any(subject, path.offset(), pace) - 1;
        if (std::min(free, last - path.taken()) >= kWorthAJump) {
            path = path.at(std::min(path.taken() + free, last));
        }
        const Coord until = std::min(path.taken() + kStepsBetweenTries, last);
        for (; path.taken() < until; path.advance()) {
            const auto step = nearby.blocked_move(subject, path.offset(), path.next());
            if (step) return step;
        }
    }
    return std::nullopt;
}

// From the pivot to the furthest corner of the solid pixels' box, on screen.
double swing_radius(const Body& body) {
    const Affine affine = body.affine();
    const Box bounds = body.mask()->bounds();
    const Vec low = to_vec(bounds.corner()) - affine.pivot;
    const Vec high = to_vec({bounds.right, bounds.bottom}) - affine.pivot;
    return Vec{std::max(-low.x, high.x) * affine.stretch.x,
               std::max(-low.y, high.y) * affine.stretch.y}
        .length();
}

// Turns in steps that move no point by more than a pixel, and shares the path out between them.
std::optional<Hit> swing(const Body& body, Path path, double turn, Nearby& nearby) {
    const double radius = swing_radius(body);
    const double needed = std::ceil(radius * (std::abs(turn) * kRadiansPerDegree));
    if (!(needed <= kMaxResults)) throw LimitError("turn would take more than 50 million steps");
    const Coord turns = std::max<Coord>(floor_coord(needed), 1);
    const Box disc = Box::of(body.anchor()).grown(ceil_coord(radius) + 1);
    if (!nearby.scene().may_touch(disc | (disc + path.delta()))) return std::nullopt;

    const auto share = [&](Coord done) {
        return static_cast<double>(done) / static_cast<double>(turns);
    };
    const auto turn_to = [&](Body& turning, Coord done) -> std::optional<Hit> {
        const double free_angle = turning.pose().angle;
        const auto before = path.delta().y > 0 ? std::make_unique<Body>(turning) : nullptr;
        const Piece free = before ? before->piece() : Piece{};
        nearby.falls_turning_from(before ? &free : nullptr);
        Pose pose = body.pose();
        pose.angle += turn * share(done);
        turning.set_pose(pose);
        std::optional<Hit> hit;
        if (stuck(turning.piece(), path.offset(), nearby)) {
            hit = hit_on_path(turning, path, {path.offset(), path.offset()}, nearby);
            hit->angle = free_angle;
        }
        nearby.falls_turning_from(nullptr);
        return hit;
    };
    Body turning = body;
    Pulse pulse;
    for (Coord done = 0; done < turns; ++done, pulse.beat(64 + turning.box().width())) {
        const Coord last = path.length() * (done + 1) / turns;
        const std::optional<Step> step = walk(turning.piece(), path, last, nearby);
        std::optional<Hit> hit =
            step ? hit_on_path(turning, path, *step, nearby) : turn_to(turning, done + 1);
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

std::optional<Step> walk(const Piece& subject, Path& path, Coord last, Nearby& nearby) {
    // One step further, in case the last is half of a corner.
    const auto way_to = [&](Coord steps) {
        return (subject.box + path.offset()) | (subject.box + path.at(steps + 1).offset());
    };
    if (last - path.taken() <= kShortWay && nearby.look(way_to(last), kFewPieces)) {
        return walk_nearby(subject, path, last, nearby);
    }
    for (Pulse pulse; path.taken() < last; pulse.beat(256 + subject.box.area() / 4)) {
        skip_clear_way(path, last, subject.box, nearby.scene());
        const Coord until = std::min(path.taken() + kNearSteps, last);
        nearby.look(way_to(until));
        if (const auto step = walk_nearby(subject, path, until, nearby)) return step;
    }
    return std::nullopt;
}

Hit hit_on_path(const Body& body, const Path& path, Step step, const Nearby& nearby) {
    Hit hit(body.snapshot_moved(step.to), body.piece(), step, to_vec(path.delta()), nearby);
    hit.position = to_vec(body.anchor() + path.offset());
    hit.angle = body.pose().angle;
    hit.fraction = path.fraction();
    hit.distance = hit.fraction * to_vec(path.delta()).length();
    return hit;
}

std::optional<Hit> sweep(const Body& body, Vec delta, double turn, const Scene& scene) {
    Path path = path_of(body.position(), body.snap(), delta);
    Nearby nearby(scene, true);
    const Piece subject = body.piece();
    if (stuck(subject, {}, nearby)) {
        Hit hit = hit_on_path(body, path, {}, nearby);
        hit.position = body.position();
        hit.started_inside = true;
        return hit;
    }
    if (body.mask()->count() == 0) return std::nullopt;
    if (turn != 0) return swing(body, path, turn, nearby);
    const std::optional<Step> step = walk(subject, path, path.length(), nearby);
    if (!step) return std::nullopt;
    return hit_on_path(body, path, *step, nearby);
}

std::optional<Hit> raycast(Vec start, Vec end, const Scene& scene) {
    const Point first = floor_point(start);
    const Piece tip = Piece::solid(Box::of(first));
    Path path = Path::between_points(start, end);
    Nearby nearby(scene, false);
    const bool inside = stuck(tip, {}, nearby);
    const std::optional<Step> step = inside ? Step{} : walk(tip, path, path.length(), nearby);
    if (!step) return std::nullopt;

    Hit hit(std::make_shared<Block>(tip.box + step->to), tip, *step, end - start, nearby);
    hit.position = start;
    hit.started_inside = inside;
    if (!inside) set_entry(hit, start, end, first + path.offset(), first + step->to);
    return hit;
}

}  // namespace hitmask
