#include "mask/components.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// A run of solid pixels. Runs that touch form a tree, whose root is the first of them.
struct Run {
    std::int32_t y, begin, end;
    std::uint32_t parent;

    Box box() const { return {begin, y, end, y + 1}; }
};

// Union-find's find, with path halving.
std::uint32_t root_of(std::vector<Run>& runs, std::uint32_t index) {
    while (runs[index].parent != index)
        index = runs[index].parent = runs[runs[index].parent].parent;
    return index;
}

std::vector<Run> connected_runs(const View& pixels) {
    std::vector<Run> runs;
    std::uint32_t above = 0;  // the first run of the row above that could still be touched
    InterruptCheck interrupt;
    for (std::int32_t y = 0; y < pixels.height; ++y) {
        const auto row = static_cast<std::uint32_t>(runs.size());
        pixels.runs(y, [&](Coord begin, Coord end) {
            const auto own = static_cast<std::uint32_t>(runs.size());
            runs.push_back(
                {y, static_cast<std::int32_t>(begin), static_cast<std::int32_t>(end), own});
            while (above < row && runs[above].end < begin) ++above;
            for (std::uint32_t other = above; other < row && runs[other].begin <= end; ++other) {
                const std::uint32_t a = root_of(runs, own), b = root_of(runs, other);
                runs[std::max(a, b)].parent = std::min(a, b);
            }
            interrupt.poll(8);
        });
        above = row;
    }
    return runs;
}

}  // namespace

std::vector<MaskAt> components(const View& pixels) {
    std::vector<Run> runs = connected_runs(pixels);

    // Renumber: a run's parent comes before it, so one pass turns parents into part numbers.
    std::uint32_t count = 0;
    for (std::uint32_t index = 0; index < runs.size(); ++index) {
        std::uint32_t& parent = runs[index].parent;
        parent = parent == index ? count++ : runs[parent].parent;
    }
    check_result_count("connected parts", count);

    std::vector<Box> boxes(count);
    for (const Run& run : runs) boxes[run.parent] = boxes[run.parent] | run.box();
    InterruptCheck interrupt;
    std::vector<Bitmap> bitmaps;
    bitmaps.reserve(count);
    for (const Box& box : boxes) {
        bitmaps.emplace_back(box.width(), box.height());
        interrupt.poll(32 + box.area() / kWordBits);
    }
    for (const Run& run : runs) {
        bitmaps[run.parent].fill(run.box() - boxes[run.parent].corner());
        interrupt.poll(8);
    }
    std::vector<MaskAt> parts;
    parts.reserve(count);
    for (std::size_t part = 0; part < count; ++part) {
        parts.push_back({make_mask(std::move(bitmaps[part])), boxes[part].corner()});
        interrupt.poll(64 + boxes[part].area() / kWordBits);
    }
    return parts;
}

}  // namespace hitmask
