// `Hits` whose rows are rays.
#include "batch/hits.hpp"

namespace hitmask {
namespace {

class RayHits final : public Hits {
  public:
    RayHits(ScenePtr frozen, PairArray starts, PairArray ends, std::size_t count)
        : Hits(std::move(frozen), count), rays_(new Ray[count]) {
        const FrozenScene::View obstacles = scene().all();
        for_rows<NoScratch>(count, kRaysPerThread, [&](std::size_t row, NoScratch) {
            const Vec start = starts.point(row), end = ends.point(row);
            rays_[row] = Ray::of(start, end, trace_ray(start, end, obstacles));
        });
    }

  private:
    // A ray and its stop, packed. It has no initialisers, so that an array is written only once.
    struct Ray {
        static Ray of(Vec start, Vec end, const std::optional<RayStop>& stop) {
            if (!stop) return {start.x, start.y, end.x, end.y, 0, 0, {}, Outcome::kMiss};
            const Point free = floor_point(start) + stop->free;
            const auto pixel = [](Coord value) { return static_cast<std::int32_t>(value); };
            const PackedStep step = PackedStep::of(stop->step, stop->free);
            const Outcome outcome = stop->started_inside() ? Outcome::kInside : Outcome::kBlocked;
            return {start.x, start.y, end.x, end.y, pixel(free.x), pixel(free.y), step, outcome};
        }

        Vec start() const { return {start_x, start_y}; }
        Vec end() const { return {end_x, end_y}; }
        Point blocked() const { return step.from({free_x, free_y}).to; }
        RayStop stop() const {
            assert(outcome != Outcome::kMiss);
            const Point free = Point{free_x, free_y} - floor_point(start());
            return {free, step.from(free)};
        }

        double start_x, start_y, end_x, end_y;
        std::int32_t free_x, free_y;  // in the world
        PackedStep step;
        Outcome outcome;
    };
    static_assert(sizeof(Ray) <= 48);

    Outcome outcome(std::size_t row) const override { return rays_[row].outcome; }
    Vec position(std::size_t row) const override {
        const Ray& ray = rays_[row];
        if (ray.outcome == Outcome::kMiss) return ray.end();
        return entry_of(ray.start(), ray.end(), ray.stop()).position;
    }
    Travel travel(std::size_t row) const override {
        const Ray& ray = rays_[row];
        return travel_of(ray.start(), ray.end(), ray.stop());
    }
    Hit hit(std::size_t row, StandIns&) const override {
        const Ray& ray = rays_[row];
        return ray_hit(ray.start(), ray.end(), ray.stop(), scene().all());
    }
    Point point(std::size_t row, StandIns&) const override { return rays_[row].blocked(); }
    void* other(std::size_t row, StandIns& sprites) const override {
        const SolidHit solid(Piece::solid(Box::of(rays_[row].blocked())), scene().all());
        return solid.is_known() ? solid.obstacle().owner : hit(row, sprites).other;
    }

    std::unique_ptr<Ray[]> rays_;
};

}  // namespace

HitsPtr cast_rays(ScenePtr scene, PairArray starts, PairArray ends, std::size_t count) {
    assert(count <= kMaxResults);
    return std::make_shared<RayHits>(std::move(scene), starts, ends, count);
}

}  // namespace hitmask
