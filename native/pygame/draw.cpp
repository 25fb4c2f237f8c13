#include "pygame/draw.hpp"

#include <cstring>
#include <limits>

#include "base/interrupt.hpp"

namespace hitmask {
namespace {

constexpr Coord kBlockHeight = Sampler::kPaintedRows;

// Under Cover::kAny, finds the mask pixel that lends its colour to a pixel of the footprint. Real
// numbers will do here, because the footprint has already said which pixels are painted.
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

void nearest_colors(const Sprite& sprite, const ColorImage& art, const Box& block,
                    const Word* solid, ColorRows out, InterruptCheck& interrupt) {
    const ColorSource source(sprite, block.corner());
    for (Coord y = 0; y < block.height(); ++y) {
        for (Word rest = solid[y]; rest; rest = without_first_pixel(rest)) {
            const Coord x = first_pixel(rest);
            std::memcpy(out.data + y * out.pitch + x * kPixelBytes,
                        art.from(source.of({x, y}, interrupt)).data, kPixelBytes);
        }
    }
}

// A word for each row of a block.
void read_block(const Piece& piece, const Box& block, Word* solid) {
    const Word columns = pixel_range(0, block.width());
    if (piece.sampler) {
        std::fill_n(solid, block.height(), 0);
        const Box own = block - piece.origin;
        if (block == piece.box || piece.sampler->may_touch(own))
            piece.sampler->paint_block(solid, own.corner(), own.height(), columns);
    } else {
        const RowReader read(piece, block.left);
        for (Coord y = 0; y < block.height(); ++y) solid[y] = read(block.top + y, columns);
    }
}

// A game has more art and screen than the cache holds, and a turned picture is read across its
// rows, which the CPU does not foresee. The loads then overlap the sampling.
void prefetch_box(const ColorImage& image, const Box& box) {
    constexpr int kLineBytes = 64;
    const int bytes = static_cast<int>(box.width()) * kPixelBytes + kLineBytes - 1;
    for (Coord y = box.top; y < box.bottom; ++y) {
        const std::uint8_t* const row = image.from({box.left, y}).data;
        for (int at = 0; at < bytes; at += kLineBytes) prefetch(row, at);
    }
}

// The length of each part, when a side is cut evenly into the fewest parts of at most `most`.
Coord part_length(Coord side, Coord most) {
    const Coord parts = (side + most - 1) / most;
    return parts == 1 ? side : (side + parts - 1) / parts;
}

}  // namespace

// A block at a time: which pixels are solid, then their colours, and then the blend.
void paint_artwork(const Sprite& sprite, const ColorImage& art, std::uint8_t opacity,
                   const ColorImage& target, Point corner) {
    assert(art.width == sprite.mask()->width() && art.height == sprite.mask()->height());
    const Piece piece = sprite.piece();
    const Box window = piece.box & Box::at(corner, target.width, target.height);
    if (window.empty()) return;
    const Sampler* const sampler = sprite.pose_sampler();
    const Blend blend{art.format, target.format, opacity};
    const Coord width = part_length(window.width(), kWordBits);
    Word solid[kBlockHeight];
    alignas(32) std::uint8_t colors[kBlockHeight * kWordBits * kPixelBytes];
    InterruptCheck interrupt;
    for (Coord top = window.top; top < window.bottom; top += kBlockHeight) {
        for (Coord left = window.left; left < window.right; left += width) {
            const Box block = Box::at({left, top}, width, kBlockHeight) & window;
            const int columns = static_cast<int>(block.width()),
                      rows = static_cast<int>(block.height());
            interrupt.poll(block.area());
            if (sampler) {
                const Box source = sampler->source_window(block - sprite.box().corner());
                if (!source.empty() && source.area() <= 4 * block.area()) prefetch_box(art, source);
            }
            prefetch_box(target, block - corner);
            read_block(piece, block, solid);
            ColorRows over{colors, kWordBits * kPixelBytes};
            if (!sampler) {
                over = art.from(block.corner() - piece.origin);
            } else if (sampler->sampling().conservative) {
                nearest_colors(sprite, art, block, solid, over, interrupt);
            } else {
                const Point from = block.corner() - sprite.box().corner();
                kernel->sample_colors(
                    {&sampler->sampling(), static_cast<int>(from.x), static_cast<int>(from.y)},
                    art.rows, solid, rows, over);
            }
            kernel->blend(blend, over, target.from(block.corner() - corner), solid, columns, rows);
        }
    }
}

void paint_whole_artwork(const Sprite& sprite, const ColorImage& art, const ColorImage& target) {
    Sprite whole;
    whole.set_mask_and_pose(make_mask(solid_pixels(art, 0)), sprite.pose());
    paint_artwork(whole, art, 255, target, whole.frame().corner());
}

}  // namespace hitmask
