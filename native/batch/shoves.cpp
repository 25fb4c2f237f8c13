#include "batch/shoves.hpp"

#include "batch/rows.hpp"

namespace hitmask {
namespace {

constexpr double kShoveUnits = 1 << 10;  // in a pixel
constexpr std::size_t kPairsPerThread = 1024, kPairsAtOnce = 64;
// Among so many neighbours the errors of a guess cancel out, and a heap has very many pairs.
constexpr std::uint32_t kHeap = 64;

double size_of(const Outline& outline) { return 2 * std::max(outline.half.x, outline.half.y); }

// Successive sprites get directions that lie far apart, as a sunflower's seeds do.
Vec own_direction(std::uint32_t index) {
    constexpr double kGoldenAngle = 137.50776405003785;
    return cos_sin(index * kGoldenAngle);
}

// Whether each is past the first few of about its size that have their middles on one spot.
std::vector<bool> find_heaped(const std::vector<Outline>& outlines) {
    constexpr std::size_t kFew = 6;
    Keys spots(outlines.size()), spare;
    for (std::uint32_t i = 0; i < spots.size(); ++i) {
        // A spot is a square of a grid, at most half as wide as the sprite.
        const auto [middle, half, stands] = outlines[i];
        const auto level = bit_length(static_cast<std::uint64_t>(std::min(half.x, half.y) / 2));
        const Point spot = floor_point(middle * (1.0 / static_cast<double>(Coord{1} << level)));
        const Vec place = to_vec(spot);
        spots[i] = pack_pair(
            first_of(hashed(hashed(static_cast<std::uint64_t>(level), place.x), place.y)), i);
    }
    radix_sort(spots, 32, 32, spare);
    std::vector<bool> heaped(spots.size());
    for (std::size_t i = kFew; i < spots.size(); ++i)
        heaped[second_of(spots[i])] = first_of(spots[i]) == first_of(spots[i - kFew]);
    return heaped;
}

// The colliding pairs, less those of two that are heaped: a heap of n would have n * n / 2.
Keys pairs_to_part(const Proxies& proxies, const std::vector<Outline>& outlines) {
    const std::vector<bool> heaped = find_heaped(outlines);
    if (std::find(heaped.begin(), heaped.end(), true) == heaped.end())
        return find_pairs(proxies, nullptr);
    std::vector<Proxy> few(proxies.size()), rest(proxies.size());
    for (std::size_t i = 0; i < proxies.size(); ++i) (heaped[i] ? rest : few)[i] = proxies[i];
    const Proxies first = few;
    Keys pairs = find_pairs(first, nullptr);
    const Keys more = find_pairs(rest, &first);
    pairs.insert(pairs.end(), more.begin(), more.end());
    return pairs;
}

// Shoves, each weighed by its depth.
struct ShoveSum {
    void add(const ShoveSum& other, Coord sign) {
        weighed = weighed + other.weighed * sign;
        weight += other.weight;
    }

    Point weighed;
    Coord weight = 0;
};

// How far the first of a pair has to go along `way` to be free of the second: between two bounds.
struct Parting {
    bool is_known() const { return free - inside <= std::max(1.0, free / 24); }
    ShoveSum shove() const {
        const double depth = (inside + free) / 2;
        return {snap_point(way * (depth / 2 * depth * kShoveUnits), Snap::kTrunc),
                ceil_coord(depth * kShoveUnits)};
    }

    std::uint32_t first, second;
    Vec way;
    double inside, free;
};

class Crowd {
  public:
    Crowd(const Proxies& proxies, const std::vector<Outline>& outlines, const Keys& pairs)
        : proxies_(proxies), outlines_(outlines), neighbours_(proxies.size()) {
        for (const std::uint64_t pair : pairs) {
            ++neighbours_[first_of(pair)];
            ++neighbours_[second_of(pair)];
        }
    }

    // Finds the depths by bisection: a step for each pair in turn, which the CPU can overlap.
    void add_shoves(Span<const std::uint64_t> pairs, std::vector<ShoveSum>& sums) const {
        Parting partings[kPairsAtOnce];
        Parting* open[kPairsAtOnce];
        std::size_t count = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            partings[i] = parting_of(first_of(pairs[i]), second_of(pairs[i]));
            open[count] = &partings[i];
            count += !partings[i].is_known();
        }
        while (count) {
            for (Parting* const parting : Span(open, std::exchange(count, 0))) {
                bisect(*parting);
                open[count] = parting;
                count += !parting->is_known();
            }
        }
        for (const Parting& parting : Span(partings, pairs.size())) {
            const ShoveSum shove = parting.shove();
            sums[parting.first].add(shove, 1);
            sums[parting.second].add(shove, -1);
        }
    }

    Vec damped(std::size_t index, const ShoveSum& sum) const {
        if (!sum.weight) return {};
        const double boost = std::sqrt(std::sqrt(neighbours_[index]));
        const Vec shove = to_vec(sum.weighed) * (boost / static_cast<double>(sum.weight));
        const double most = size_of(outlines_[index]) * (1 - 0x1p-40), length = shove.length();
        return length > most ? shove * (most / length) : shove;
    }

  private:
    Parting parting_of(std::uint32_t first, std::uint32_t second) const {
        const Outline &a = outlines_[first], &b = outlines_[second];
        const Vec apart = a.middle - b.middle, span = a.half + b.half + Vec{0.5, 0.5};
        // The normal of an ellipse, so that two long things part across their length.
        Vec way{apart.x * span.y * span.y, apart.y * span.x * span.x};
        if (apart.dot(apart) < 0x1p-40) way = own_direction(first) - own_direction(second);
        if (a.stands && b.stands)
            way = {apart.x > 0 || (apart.x == 0 && first > second) ? 1.0 : -1.0, 0};
        way = way == Vec{} ? Vec{1, 0} : way.unit();

        // Their boxes have parted by then. A small thing is never deeper than twice its size.
        const auto until_parted = [](double overlap, double speed) {
            return (std::max(overlap, 0.0) + 0.5) / std::max(std::abs(speed), 0x1p-20);
        };
        const double most = std::min({until_parted(span.x - std::abs(apart.x), way.x),
                                      until_parted(span.y - std::abs(apart.y), way.y),
                                      2 * std::min(size_of(a), size_of(b)) + 1});
        if (std::min(neighbours_[first], neighbours_[second]) <= kHeap)
            return {first, second, way, 0, most};
        return {first, second, way, 0.75 * most, 0.75 * most};
    }

    void bisect(Parting& parting) const {
        const double middle = (parting.inside + parting.free) / 2;
        const Point by = floor_point(parting.way * middle + Vec{0.5, 0.5});
        // By an index, as a branch would go either way at random.
        double* const bounds[] = {&parting.free, &parting.inside};
        *bounds[overlaps(proxies_[parting.first], proxies_[parting.second], by)] = middle;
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
    const Keys pairs = pairs_to_part(proxies, outlines);
    const Crowd crowd(proxies, outlines, pairs);
    const std::size_t threads = threads_for(pairs.size(), kPairsPerThread);
    std::vector<std::vector<ShoveSum>> sums(threads, std::vector<ShoveSum>(proxies.size()));
    for_chunks(pairs.size(), kPairsAtOnce, threads, [&](const Chunk& chunk) {
        crowd.add_shoves({&pairs[chunk.begin], chunk.end - chunk.begin}, sums[chunk.thread]);
        return false;
    });
    for (std::size_t i = 0; i < proxies.size(); ++i) {
        ShoveSum sum;
        for (const std::vector<ShoveSum>& own : sums) sum.add(own[i], 1);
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
