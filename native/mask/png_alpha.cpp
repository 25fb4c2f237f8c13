#include "mask/png_alpha.hpp"

#include <cstdlib>
#include <vector>

namespace hitmask {
namespace {

// Paeth's predictor: whichever neighbour is nearest to left + above - corner.
int paeth(int left, int above, int corner) {
    if (above == corner) return left;  // as in any flat area
    const int to_left = std::abs(above - corner), to_above = std::abs(left - corner);
    const int to_corner = std::abs(left + above - 2 * corner);
    if (to_left <= to_above && to_left <= to_corner) return left;
    return to_above <= to_corner ? above : corner;
}

}  // namespace

bool unfilter_alpha(const std::uint8_t* rows, Coord width, Coord height, std::uint8_t* alpha) {
    const std::vector<std::uint8_t> zeros(static_cast<std::size_t>(width));
    const std::uint8_t* previous = zeros.data();
    for (Coord y = 0; y < height; ++y, rows += 1 + 4 * width, previous = alpha, alpha += width) {
        const auto add = [=](auto predict) {
            std::uint8_t left = 0, corner = 0;
            for (Coord x = 0; x < width; ++x) {
                const std::uint8_t above = previous[x];
                left = static_cast<std::uint8_t>(rows[4 + 4 * x] + predict(left, above, corner));
                alpha[x] = left;
                corner = above;
            }
        };
        switch (rows[0]) {
            case 0:
                add([](int, int, int) { return 0; });
                break;
            case 1:
                add([](int left, int, int) { return left; });
                break;
            case 2:
                add([](int, int above, int) { return above; });
                break;
            case 3:
                add([](int left, int above, int) { return (left + above) / 2; });
                break;
            case 4:
                add([](int a, int b, int c) { return paeth(a, b, c); });
                break;
            default:
                return false;
        }
    }
    return true;
}

}  // namespace hitmask
