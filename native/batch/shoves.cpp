#include "batch/shoves.hpp"

#include "batch/rows.hpp"

namespace hitmask {
namespace {

constexpr double kShoveUnits = 1 << 16;  // in a pixel
constexpr std::size_t kPairsPerThread = 1024;
// Among so many neighbours the errors of a guess cancel out, and a heap has very many pairs.
constexpr std::uint32_t kPacked = 32;

double size_of(const Outline& outline) { return 2 * std::max(outline.half.x, outline.half.y); }

// Successive sprites get directions that lie far apart, as a sunflower's seeds do.
Vec own_direction(std::uint32_t index) {
    constexpr double kGoldenAngle = 137.50776405003785;
    return cos_sin(index * kGoldenAngle);
}

class Crowd {
  public:
    Crowd(const Proxies& proxies, const std::vector<Outline>& outlines, const Keys& pairs)
        : proxies_(proxies), outlines_(outlines), neighbours_(proxies.size()) {
        for (const std::uint64_t pair : pairs) {
            ++neighbours_[first_of(pair)];
            ++neighbours_[second_of(pair)];
        }
    }

    // Of the first. The second gets the opposite.
    Vec shove(std::uint32_t first, std::uint32_t second) const {
        const Outline &a = outlines_[first], &b = outlines_[second];
        const Vec apart = a.middle - b.middle, span = a.half + b.half + Vec{0.5, 0.5};
        // The normal of an ellipse, so that two long things part across their length.
        Vec way{apart.x * span.y * span.y, apart.y * span.x * span.x};
        if (apart.dot(apart) < 0x1p-40) way = own_direction(first) - own_direction(second);
        way = way == Vec{} ? Vec{1, 0} : way.unit();

        // Their boxes have parted by then. A small thing is never deeper than twice its size.
        const auto until_parted = [](double overlap, double speed) {
            return (std::max(overlap, 0.0) + 0.5) / std::max(std::abs(speed), 0x1p-20);
        };
        const double most = std::min({until_parted(span.x - std::abs(apart.x), way.x),
                                      until_parted(span.y - std::abs(apart.y), way.y),
                                      2 * std::min(size_of(a), size_of(b)) + 1});
        const bool packed = std::min(neighbours_[first], neighbours_[second]) > kPacked;
        return way * ((packed ? most / 2 : depth(first, second, way, most)) / 2);
    }

    Vec damped(std::size_t index, Point sum) const {
        if (!neighbours_[index]) return {};
        const Vec shove = to_vec(sum) * (1 / (kShoveUnits * std::sqrt(neighbours_[index])));
        const double most = size_of(outlines_[index]) * (1 - 0x1p-40), length = shove.length();
        return length > most ? shove * (most / length) : shove;
    }

  private:
    // Bisection, to a pixel or to a sixth of the depth.
    double depth(std::uint32_t first, std::uint32_t second, Vec way, double free) const {
        const Piece a = piece(first), b = piece(second);
        double inside = 0;
        while (free - inside > std::max(1.0, free / 6)) {
            const double middle = (inside + free) / 2;
            (overlaps(a, b, snap_point(way * middle, Snap::kRound)) ? inside : free) = middle;
        }
        return (inside + free) / 2;
    }
    Piece piece(std::uint32_t index) const {
        return proxies_[index].pixels.piece(proxies_[index].box.wide());
    }

    const Proxies proxies_;
    const std::vector<Outline>& outlines_;
    std::vector<std::uint32_t> neighbours_;
};

}  // namespace

Outline::Outline(const Mask& mask, const Pose& pose, Vec position) {
    const Affine affine(pose, mask.width(), mask.height());
    const Vec own = to_vec({mask.bounds().width(), mask.bounds().height()}) * 0.5;
    middle = position + affine.to_screen(to_vec(mask.bounds().corner()) + own);
    half = affine.radius_of(own);
}

void find_shoves(const Proxies& proxies, const std::vector<Outline>& outlines, Vec* shoves) {
    const Keys pairs = find_pairs(proxies, nullptr);
    const Crowd crowd(proxies, outlines, pairs);
    const std::size_t threads = threads_for(pairs.size(), kPairsPerThread);
    std::vector<std::vector<Point>> sums(threads, std::vector<Point>(proxies.size()));
    for_chunks(pairs.size(), kPairsPerThread / 4, threads, [&](const Chunk& chunk) {
        std::vector<Point>& own = sums[chunk.thread];
        InterruptCheck interrupt;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i, interrupt.poll(kWorkPerRow)) {
            const std::uint32_t first = first_of(pairs[i]), second = second_of(pairs[i]);
            const Point shove = snap_point(crowd.shove(first, second) * kShoveUnits, Snap::kTrunc);
            own[first] = own[first] + shove;
            own[second] = own[second] - shove;
        }
        return false;
    });
    for (std::size_t i = 0; i < proxies.size(); ++i) {
        Point sum;
        for (const std::vector<Point>& own : sums) sum = sum + own[i];
        shoves[i] = crowd.damped(i, sum);
    }
}

void find_shoves(const Batch& batch, Vec* shoves) {
    std::vector<Outline> outlines(batch.size());
    for_rows<NoScratch>(batch.size(), kReadsPerThread / 4, [&](std::size_t row, NoScratch) {
        const Mask& mask = *batch.masks()[batch.index()[row]];
        outlines[row] = {mask, batch.pose(row), batch.positions()[row]};
    });
    find_shoves(batch.proxies(), outlines, shoves);
}

}  // namespace hitmask
