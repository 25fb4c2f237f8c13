// Checks the core with no Python, so that it can run under an emulator and at any optimisation
// level: each kernel against a loop over pixels, and fixed hashes over poses, sweeps, moves,
// crowds and routes.
#include <atomic>
#include <cstdio>
#include <cstring>
#include <deque>
#include <random>
#include <thread>

#include "base/interrupt.hpp"
#include "batch/moves.hpp"
#include "batch/shoves.hpp"
#include "blend_check.hpp"
#include "broad_phase/sweep_and_prune.hpp"
#include "mask/convert.hpp"
#include "mask/rasterize.hpp"
#include "movers/bounce.hpp"
#include "movers/carry.hpp"
#include "movers/glide.hpp"
#include "movers/move.hpp"
#include "movers/walk.hpp"
#include "routes/navigator.hpp"
#include "sweep/raycast.hpp"
#include "sweep/sweep.hpp"

namespace hitmask {
namespace {

constexpr std::uint64_t kExpectedHash = 0xb901ec3921dcf4ef;
constexpr std::uint64_t kExpectedMoversHash = 0x4673e9e1f20b8be6;
constexpr std::uint64_t kExpectedCrowdsHash = 0x161f7494422a1edf;
constexpr std::uint64_t kExpectedRoutesHash = 0x074378c4499bb473;

// The standard fixes this engine's results, but not those of its distributions.
struct Chance {
    Coord below(Coord end) { return static_cast<Coord>(engine() % static_cast<Word>(end)); }
    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(engine() >> 11) * 0x1p-53);
    }
    Vec point(double low, double high) { return {between(low, high), between(low, high)}; }

    std::mt19937_64 engine;
};

// Random bytes, and the mask that the kernel packs from them.
struct Picture {
    explicit Picture(Chance& chance)
        : width(1 + chance.below(200)),
          height(1 + chance.below(40)),
          step(static_cast<std::ptrdiff_t>(1 + chance.below(4))) {
        bytes.resize(static_cast<std::size_t>(width * height * step));
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(chance.below(256));
        threshold = static_cast<std::uint8_t>(chance.below(2) ? 252 : chance.below(256));
        const auto pitch = static_cast<std::ptrdiff_t>(width * step);
        mask = make_mask(from_bytes({bytes.data(), width, height, step, pitch}, threshold));
    }

    bool solid(Point pixel) const {
        return Box::at({}, width, height).contains(pixel) &&
               bytes[static_cast<std::size_t>((pixel.y * width + pixel.x) * step)] > threshold;
    }

    Coord width, height;
    std::ptrdiff_t step;
    std::vector<std::uint8_t> bytes;
    std::uint8_t threshold;
    MaskPtr mask;
};

bool kernel_agrees() {
    Chance chance;
    for (int round = 0; round < 2000; ++round) {
        const Picture a(chance), b(chance);
        const Point offset{chance.below(a.width + b.width) - b.width,
                           chance.below(a.height + b.height) - b.height};
        Coord area = 0;
        Point sum;
        for (Coord i = 0; i < a.width * a.height; ++i) {
            const Point pixel{i % a.width, i / a.width};
            if (!a.solid(pixel) || !b.solid(pixel - offset)) continue;
            ++area;
            sum = sum + pixel;
        }
        if (a.mask->overlap_area(*b.mask, offset) != area) return false;
        if (a.mask->overlaps(*b.mask, offset) != (area > 0)) return false;
        if (!area) continue;
        Sprite own, other;
        own.set_mask_and_pose(a.mask, {});
        other.set_mask_and_pose(b.mask, {});
        other.place(to_vec(offset), Snap::kFloor);
        const Vec mean = to_vec(sum) * (1.0 / static_cast<double>(area)) + Vec{0.5, 0.5};
        const Vec centroid = Contact(own.snapshot(), other.snapshot()).centroid();
        if ((centroid - mean).length() > 1e-9) return false;
    }
    return true;
}

Sprite any_sprite(Chance& chance) {
    std::vector<Vec> vertices(6);
    for (Vec& vertex : vertices) vertex = chance.point(0, 70);
    Pose pose;
    pose.angle = chance.between(-999, 999);
    pose.scale = chance.point(0.2, 1.5);
    pose.flip_x = chance.below(2);
    pose.pivot_kind = PivotKind::kPoint;
    pose.pivot = chance.point(0, 50);
    pose.cover = chance.below(4) ? Cover::kCenter : Cover::kAny;
    Sprite sprite;
    sprite.set_mask_and_pose(make_mask(polygon(vertices)), pose);
    sprite.place(chance.point(-50, 50), Snap::kRound);
    return sprite;
}

void note(std::vector<Word>& facts, std::initializer_list<double> values) {
    for (const double value : values) std::memcpy(&facts.emplace_back(), &value, sizeof value);
}

void note(std::vector<Word>& facts, const std::optional<Hit>& hit) {
    if (!hit) return facts.push_back(0);
    const Vec point = to_vec(hit->impact.point()), normal = hit->impact.normal();
    const Progress& reached = hit->progress;
    note(facts, {point.x, point.y, normal.x, normal.y, reached.position.x, reached.position.y,
                 reached.angle, reached.fraction, reached.distance});
}

std::uint64_t hash_of_motion() {
    Chance chance;
    std::vector<Word> facts;
    for (int round = 0; round < 2000; ++round) {
        const Sprite a = any_sprite(chance), b = any_sprite(chance);
        const SingleObstacle source(b, nullptr);
        const Vec delta = chance.point(-90, 90);
        note(facts, sweep(a, delta, 0, source));
        note(facts, sweep(a, delta, chance.between(-9, 9), source));
        note(facts, raycast({}, delta, source));
        facts.push_back(a.footprint().mask->hash());
    }
    return hash_words(facts.data(), facts.size());
}

std::uint64_t hash_of_movers() {
    Chance chance;
    std::vector<Word> facts;
    for (int round = 0; round < 2000; ++round) {
        Sprite a = any_sprite(chance), b = any_sprite(chance);
        const Obstacle mover{&a, nullptr, 1, false, &a},
            other{&b, nullptr, 2, chance.below(4) == 0, &b};
        const SingleObstacle source(other);
        const Scene scene{&source, chance.below(4) ? nullptr : &source, &source};
        const Vec start = a.position(), delta = (b.position() - start) * chance.between(0, 2);
        const double share = chance.between(0, 1), fall = chance.below(2) ? 40 * share : 0;
        const auto note_move = [&](const Move& made) {
            note(facts, {made.position.x, made.position.y, made.velocity.x, made.velocity.y,
                         a.pose().angle});
            for (const auto& touched : {made.floor, made.wall, made.ceiling}) note(facts, touched);
            for (const Hit& hit : made.hits) note(facts, hit);
            facts.push_back(2 * made.sensed.size() + made.stuck);
            if (share < 0.5) a.place(start, a.snap());
        };
        note_move(walk(a, {delta, 1, {0, fall}}, {Gait::kByBody, 80 * share}, 2, scene));
        note_move(glide(a, {delta, share, {}}, 9 * share, Gait::kByBody, scene));
        note_move(bounce(a, {delta, 1, {fall / 4, fall}}, {share, 0.2}, {&source}));
        note_move(move(a, delta, {true, 1, 1}, source));
        facts.push_back(carry(other, delta * -1, fall, SingleObstacle(mover), source).size());
        note(facts, {a.position().x, a.position().y});
    }
    return hash_words(facts.data(), facts.size());
}

// Half of the rows share a few poses, and some lie in a heap.
BatchPtr any_batch(Chance& chance, std::size_t size) {
    std::vector<double> positions, angles;
    std::vector<std::int64_t> index;
    std::vector<std::uint8_t> flips;
    for (std::size_t row = 0; row < size; ++row) {
        const Vec at = row < size / 30 ? Vec{} : chance.point(-700, 700);
        positions.insert(positions.end(), {at.x, at.y});
        angles.push_back(row % 2 ? chance.between(-999, 999) : 30);
        index.push_back(chance.below(2));
        flips.push_back(static_cast<std::uint8_t>(chance.below(4)));
    }
    std::vector<MaskPtr> masks{any_sprite(chance).mask(), any_sprite(chance).mask()};
    const BatchColumns columns{size,          positions.data(), index.data(),
                               angles.data(), nullptr,          flips.data()};
    return std::make_shared<Batch>(std::move(masks), Pose{}, Snap::kRound, columns);
}

std::uint64_t hash_of_crowds() {
    constexpr std::size_t kSize = 1200;
    Chance chance;
    const BatchPtr crowd = any_batch(chance, kSize);
    const FrozenScene rocks(any_batch(chance, 60));
    std::vector<Vec> shoves(kSize), positions(kSize), velocities(kSize);
    find_shoves(*crowd, shoves.data());
    std::vector<double> deltas;
    for (const Vec shove : shoves) {
        const Vec delta = shove + chance.point(-9, 9);
        deltas.insert(deltas.end(), {delta.x, delta.y});
    }
    glide_batch(rocks, *crowd, {"deltas", deltas.data(), false},
                {positions.data(), velocities.data()});
    std::vector<Word> facts;
    for (const std::vector<Vec>* column : {&shoves, &positions, &velocities}) {
        for (const Vec value : *column) note(facts, {value.x, value.y});
    }
    return hash_words(facts.data(), facts.size());
}

std::uint64_t hash_of_routes() {
    constexpr std::size_t kRocks = 90, kAskers = 300;
    Chance chance;
    Layer layer;
    std::deque<Sprite> rocks;
    std::deque<Member> members;
    Navigator guide(any_sprite(chance), {-300, -250, 300, 250}, {&layer}, nullptr);
    std::vector<Word> facts;
    while (rocks.size() < kRocks) {
        Sprite& rock = rocks.emplace_back(any_sprite(chance));
        rock.place(chance.point(-300, 300), rock.snap());
        members.emplace_back().join(layer, {&rock, &rock, rocks.size(), false, &rock});
        const Vec start = chance.point(-310, 310), goal = chance.point(-310, 310);
        facts.push_back(guide.free()->hash());
        for (const Point bend : guide.route(start, goal))
            note(facts, {to_vec(bend).x, to_vec(bend).y});
        std::vector<double> positions(2 * kAskers);
        for (double& value : positions) value = chance.between(-310, 310);
        std::vector<Vec> ways(kAskers);
        guide.directions({"positions", positions.data(), false}, kAskers, goal, ways.data());
        for (const Vec way : ways) note(facts, {way.x, way.y});
    }
    return hash_words(facts.data(), facts.size());
}

bool hash_is_right(const char* name, std::uint64_t hash, std::uint64_t expected) {
    std::printf("%s: hash of %s %016llx %s\n", kernel->name, name,
                static_cast<unsigned long long>(hash), hash == expected ? "right" : "WRONG");
    return hash == expected;
}

// Against the portable kernel, at the angles and scales where the vector ones are most often
// unsure.
bool sampling_agrees() {
    constexpr double kAngles[] = {0, 30, 45, 36.86989764584402}, kNear[] = {0, 1e-12, -1e-5, 0.3};
    constexpr double kScales[] = {1, 2, 0.5, 0.665, 0.29, 0.2};
    const Kernel* const tested = kernel;
    Chance chance;
    for (int round = 0; round < 1000; ++round) {
        Pose pose;
        pose.angle = 90 * static_cast<double>(chance.below(4));
        pose.angle += kAngles[chance.below(4)];
        pose.angle += kNear[chance.below(4)];
        pose.scale = {kScales[chance.below(6)], kScales[chance.below(6)]};
        pose.pivot_kind = PivotKind::kNamed;
        pose.pivot = {0.5, 0.5};
        Sprite own;
        own.set_mask_and_pose(Picture(chance).mask, pose);
        const Sprite twin = own;
        kernel = &portable_kernel;
        const MaskPtr defined = twin.footprint().mask;
        kernel = tested;
        if (!(*own.footprint().mask == *defined)) return false;
    }
    return true;
}

// A pair test may poll for Ctrl-C on whichever thread it runs, but only the caller's may ask.
bool workers_never_poll() {
    static const std::thread::id caller = std::this_thread::get_id();
    static std::atomic<bool> asked_by_worker{false};
    interrupt_requested = [] {
        if (std::this_thread::get_id() != caller) asked_by_worker = true;
        return false;
    };
    std::vector<Proxy> proxies;
    for (Coord i = 0; i < 20'000; ++i) proxies.push_back(Proxy::of(Box::at({0, i / 2 * 8}, 4, 4)));
    const auto collide = [](Indices) {
        thread_local bool has_polled = false;
        if (std::exchange(has_polled, true)) return true;
        InterruptCheck interrupt;
        for (int round = 0; round < 3; ++round) {
            interrupt.poll(std::int64_t{1} << 30);
            std::this_thread::sleep_for(InterruptCheck::kInterval);
        }
        return true;
    };
    return find_pairs(proxies, nullptr, collide, true).size() == 10'000 && !asked_by_worker;
}

}  // namespace
}  // namespace hitmask

int main() {
    using namespace hitmask;
    bool passed = workers_never_poll();
    std::printf("workers %s\n", passed ? "never poll" : "POLL");
    for (std::size_t index = 0; available_kernel(index); ++index) {
        kernel = available_kernel(index);
        const bool agrees = kernel_agrees() && sampling_agrees() && blending_agrees();
        std::printf("%s: overlaps, samples and blends %s\n", kernel->name,
                    agrees ? "right" : "WRONG");
        passed &= agrees;
        passed &= hash_is_right("sweeps", hash_of_motion(), kExpectedHash);
        passed &= hash_is_right("movers", hash_of_movers(), kExpectedMoversHash);
        passed &= hash_is_right("crowds", hash_of_crowds(), kExpectedCrowdsHash);
        passed &= hash_is_right("routes", hash_of_routes(), kExpectedRoutesHash);
    }
    return passed ? 0 : 1;
}
