#include "mask/outlines.hpp"

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Crack following: goes along the edges between pixels from the top-left corner of `start`, heading
// right, until it is back. Marks each pixel whose top edge it passes.
std::vector<Point> trace(const View& pixels, Point start, Bitmap& traced, std::size_t& corners,
                         InterruptCheck& interrupt) {
    // Right, down, left and up; and from a corner, the pixel ahead on the right for each.
    constexpr Point kStep[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    constexpr Point kAheadRight[] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    std::vector<Point> polygon{start};
    Point corner = start;
    for (int heading = 0;; interrupt.poll(4)) {
        if (heading == 0) traced.set(corner);
        corner = corner + kStep[heading];
        const int left = (heading + 3) % 4, right = (heading + 1) % 4;
        // Turning left first is what joins pixels that only share a corner.
        const int next = pixels.contains(corner + kAheadRight[left])      ? left
                         : pixels.contains(corner + kAheadRight[heading]) ? heading
                                                                          : right;
        if (next == heading) continue;
        check_result_count("outline corners", ++corners);
        if (corner == start && next == 0) return polygon;
        polygon.push_back(corner);
        heading = next;
    }
}

}  // namespace

std::vector<std::vector<Point>> outlines(const View& pixels) {
    std::vector<std::vector<Point>> polygons;
    Bitmap traced(pixels.width, pixels.height);
    std::size_t corners = 0;
    InterruptCheck interrupt;
    // Every border has a pixel with a bare top edge, and the first in reading order is a corner.
    for (Coord y = 0; y < pixels.height; ++y) {
        for (Coord index = 0; index < pixels.strips(); ++index) {
            const Word* rows = pixels.strip(index);
            const Word bare = rows[y] & ~(y ? rows[y - 1] : 0);
            while (const Word fresh = bare & ~traced.strip(index)[y]) {
                const Point start{index * kWordBits + first_pixel(fresh), y};
                polygons.push_back(trace(pixels, start, traced, corners, interrupt));
            }
        }
    }
    return polygons;
}

}  // namespace hitmask
