#include "world/batch.hpp"

#include <limits>
#include <string>

#include "base/interrupt.hpp"
#include "motion/traversal.hpp"

namespace hitmask {
namespace {

std::string row_name(const char* array, std::size_t row) {
    return std::string(array) + "[" + std::to_string(row) + "]";
}

void check_finite(const char* array, std::size_t row, Vec values) {
    if (std::isfinite(values.x) && std::isfinite(values.y)) return;
    throw std::invalid_argument(row_name(array, row) + " must be finite, not NaN or infinity");
}

// `reached` is where the row's values put the sprite.
void refuse_row(const char* array, std::size_t row, Vec values, Vec reached) {
    check_finite(array, row, values);
    check_coordinates(("the position from " + row_name(array, row)).c_str(), reached);
}

}  // namespace

Batch::Batch(std::vector<MaskPtr> masks, const Pose& pose, Snap snap, std::size_t size,
             const double* positions, const std::int64_t* index, const double* angles)
    : masks_(std::move(masks)), pose_(pose), snap_(snap) {
    check_result_count("sprites", size);
    std::vector<Proxy> upright;  // each mask, from its snapped position
    for (const MaskPtr& mask : masks_) {
        const Affine affine(pose, mask->width(), mask->height());
        upright.push_back(Proxy::of(*mask, posed_frame(*mask, affine).corner()));
    }
    block_.reset(new std::byte[size * (sizeof(Proxy) + sizeof(Vec) + sizeof(std::uint32_t))]);
    auto* const proxies = reinterpret_cast<Proxy*>(block_.get());
    auto* const points = reinterpret_cast<Vec*>(proxies + size);
    auto* const choices = reinterpret_cast<std::uint32_t*>(points + size);
    proxies_ = {proxies, size};
    positions_ = {points, size};
    index_ = {choices, size};
    for (std::size_t i = 0; i < size; ++i) {
        const Vec position{positions[2 * i], positions[2 * i + 1]};
        if (!in_limits(position)) refuse_row("positions", i, position, position);
        const auto which = static_cast<std::uint64_t>(index ? index[i] : 0);
        if (which >= upright.size()) {
            throw std::invalid_argument(row_name("index", i) + " is out of range: there are " +
                                        std::to_string(masks_.size()) + " masks, counted from 0");
        }
        points[i] = position;
        choices[i] = static_cast<std::uint32_t>(which);
        const auto& [box, mask] = upright[which];
        proxies[i] = {box + snap_point(position, snap), mask};
    }
    if (!angles) return;
    angles_.assign(angles, angles + size);
    Sampler scratch;
    for (std::size_t i = 0; i < size; ++i) {
        if (angles_[i] == 0) continue;
        check_finite("angles", i, {angles_[i], 0});
        try {
            proxies[i] = Proxy::of(posed_piece(i, scratch).box);
        } catch (const LimitError& error) {
            throw LimitError("at " + row_name("angles", i) + ", " + error.what());
        }
    }
}

inline Piece Batch::piece(std::size_t sprite, Sampler& scratch) const {
    const auto& [box, mask] = proxies_[sprite];
    if (!mask) return posed_piece(sprite, scratch);
    return {box.wide(), box.wide().corner() - mask->bounds().corner(), mask};
}

Piece Batch::posed_piece(std::size_t sprite, Sampler& scratch) const {
    const Mask& mask = *masks_[index_[sprite]];
    Pose pose = pose_;
    pose.angle = angles_[sprite];
    const Affine affine(pose, mask.width(), mask.height());
    const Box frame = posed_frame(mask, affine);
    scratch = Sampler(mask, affine, frame, pose.cover);
    return Piece::of(scratch, frame.corner() + snap_point(positions_[sprite], snap_));
}

void Batch::load(std::size_t index, Sprite& sprite) const {
    Pose pose = pose_;
    if (!angles_.empty()) pose.angle = angles_[index];
    sprite.set_mask_and_pose(masks_[index_[index]], pose);
    sprite.place(positions_[index], snap_);
}

Keys Batch::pairs(const Batch* other) const {
    const auto collide = [&](Indices pair) {
        Sampler own, theirs;
        return overlaps(piece(pair.first, own), (other ? other : this)->piece(pair.second, theirs));
    };
    return find_pairs(proxies_, other ? &other->proxies_ : nullptr, collide, true);
}

std::vector<std::uint32_t> Batch::overlapping(const Shape& shape) const {
    std::vector<std::uint32_t> found;
    Sampler scratch;
    InterruptCheck interrupt;
    for (std::uint32_t i = 0; i < size(); ++i) {
        const Box box = proxies_[i].box.wide();
        if (!box.meets(shape.box())) continue;
        if (shape.overlaps(piece(i, scratch))) found.push_back(i);
        interrupt.poll(32 + box.area() / kWordBits);
    }
    return found;
}

void Batch::sweep(const Shape& shape, const double* deltas, bool one_delta,
                  double* fractions) const {
    const SingleObstacle source(shape, nullptr);
    CandidateCache candidates(source, OneWay::kEverything);
    Sampler scratch;
    InterruptCheck interrupt;
    for (std::size_t i = 0; i < size(); ++i) {
        const std::size_t row = one_delta ? 0 : i;
        const Vec delta{deltas[2 * row], deltas[2 * row + 1]}, end = positions_[i] + delta;
        if (!in_limits(end)) refuse_row("deltas", row, delta, end);
        fractions[i] = std::numeric_limits<double>::infinity();
        const Point way = snap_point(end, snap_) - snap_point(positions_[i], snap_);
        const Box box = proxies_[i].box.wide();
        if (!(box | (box + way)).meets(shape.box())) continue;

        const Piece subject = piece(i, scratch);
        Path path = Path::between_centers(way);
        if (shape.overlaps(subject) || traverse(subject, path, path.length(), candidates)) {
            fractions[i] = path.fraction();
        }
        interrupt.poll(1024);
    }
}

}  // namespace hitmask
