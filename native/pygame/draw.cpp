#include "pygame/draw.hpp"

#include <limits>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

// Finds the mask pixel that lends its colour to a pixel of the footprint. Real numbers will do
// here, because the footprint has already said which pixels are painted.
class ColorSource {
  public:
    ColorSource(const Sprite& sprite, Point corner) : mask_(*sprite.mask()) {
        const Affine affine = sprite.affine();
        per_x_ = {affine.turn.x / affine.stretch.x, affine.turn.y / affine.stretch.y};
        per_y_ = {-affine.turn.y / affine.stretch.x, affine.turn.x / affine.stretch.y};
        first_ = sprite.to_local(to_vec(corner) + Vec{0.5, 0.5}) + Vec{kBorderBias, kBorderBias};
    }

    // The solid pixel under the centre, or else the nearest one.
    Point of(Point pixel, InterruptCheck& interrupt) const {
        const Vec screen = to_vec(pixel), local = first_ + per_x_ * screen.x + per_y_ * screen.y;
        const Point under = floor_point(local);
        return mask_.view().contains(under) ? under : nearest(local, interrupt);
    }

  private:
    static constexpr double kBorderBias = 0x1p-24;  // a centre on a border takes the later pixel

    Point nearest(Vec local, InterruptCheck& interrupt) const {
        const Vec reach{(std::abs(per_x_.x) + std::abs(per_y_.x)) / 2,
                        (std::abs(per_x_.y) + std::abs(per_y_.y)) / 2};
        const Point low = floor_point(local - reach), high = floor_point(local + reach);
        const Box around = Box{low.x, low.y, high.x + 1, high.y + 1}.grown(1) & mask_.bounds();
        Point best = mask_.bounds().corner();
        if (around.empty()) return best;
        interrupt.poll(around.area());
        double least = std::numeric_limits<double>::infinity();
        for (Coord y = around.top; y < around.bottom; ++y) {
            for (Coord x = around.left; x < around.right; ++x) {
                if (!mask_.view().contains({x, y})) continue;
                const Vec gap = to_vec({x, y}) + Vec{0.5, 0.5} - local;
                if (gap.dot(gap) >= least) continue;
                least = gap.dot(gap);
                best = {x, y};
            }
        }
        return best;
    }

    const Mask& mask_;
    Vec first_, per_x_, per_y_;  // the mask's point under pixel (0, 0), and how it moves
};

// Porter-Duff "over", with straight alpha on both sides.
void blend(const ColorImage& art, const std::uint8_t* over, unsigned opacity,
           const ColorImage& target, std::uint8_t* under) {
    const unsigned alpha = art.alpha < 0 ? opacity : (over[art.alpha] * opacity + 254) / 255;
    if (alpha == 255) {
        for (int i = 0; i < 3; ++i) under[target.color[i]] = over[art.color[i]];
        if (target.alpha >= 0) under[target.alpha] = 255;
    } else if (alpha) {
        const unsigned added = alpha * 255;
        const unsigned kept = (255 - alpha) * (target.alpha < 0 ? 255 : under[target.alpha]);
        const unsigned total = added + kept;
        for (int i = 0; i < 3; ++i) {
            const unsigned sum = over[art.color[i]] * added + under[target.color[i]] * kept;
            under[target.color[i]] = static_cast<std::uint8_t>((sum + total / 2) / total);
        }
        if (target.alpha >= 0) under[target.alpha] = static_cast<std::uint8_t>((total + 127) / 255);
    }
}

}  // namespace

void paint_artwork(const Sprite& sprite, const ColorImage& art, unsigned opacity,
                   const ColorImage& target, Point corner) {
    const Box window = sprite.box() & Box::at(corner, target.width, target.height);
    if (window.empty()) return;
    const Bitmap footprint = sprite.render(window);
    const View solid = footprint.view();
    const ColorSource source(sprite, window.corner());
    InterruptCheck interrupt;
    for (Coord y = 0; y < solid.height; ++y) {
        interrupt.poll(solid.width);
        solid.runs(y, [&](Coord begin, Coord end) {
            for (Point pixel{begin, y}; pixel.x < end; ++pixel.x) {
                blend(art, art.at(source.of(pixel, interrupt)), opacity, target,
                      target.at(pixel + window.corner() - corner));
            }
        });
    }
}

}  // namespace hitmask
