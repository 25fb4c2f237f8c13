# The C++ core as Cython sees it. The headers under native/ explain each name.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libcpp cimport bool
from libcpp.optional cimport optional
from libcpp.string cimport string
from libcpp.string_view cimport string_view
from libcpp.vector cimport vector

ctypedef int64_t Coord


cdef extern from "bridge.hpp" namespace "hitmask::bridge":
    void translate()
    void connect(object limit_error, object format_error, object get_signal, object handler)
    bool is_small_int(object value, long* number)
    bool is_small_pair(object value, Point* pair)

    cppclass CollectorPause:
        void start()


cdef extern from "base/limits.hpp" namespace "hitmask" nogil:
    struct Point:
        Coord x, y

    struct Vec:
        double x, y

    cppclass Box:
        Coord left, top, right, bottom
        Coord width()
        Coord height()
        bool empty()
        bool operator==(Box)
        Box operator+(Point)
        Box operator&(Box)

        @staticmethod
        Box at(Point corner, Coord width, Coord height)

    const Coord kMaxSide, kMaxPixels, kMaxCoordinate
    const size_t kMaxResults
    string limit_text(uint64_t limit) except +translate
    Point floor_point(Vec)
    Vec to_vec(Point)
    void check_size(const char* what, double width, double height) except +translate
    void check_result_count(const char* what, size_t count) except +translate


cdef extern from "base/parallel.hpp" namespace "hitmask" nogil:
    size_t max_threads
    size_t threads_for(size_t count, size_t per_thread)


cdef extern from "mask/mask.hpp" namespace "hitmask" nogil:
    struct Kernel:
        const char* name

    const Kernel* kernel
    const Kernel* available_kernel(size_t index)

    cppclass View:
        bool contains(Point)

    cppclass Bitmap:
        pass

    cppclass Mask:
        bool has_pixels(const Bitmap&)
        View view()
        Coord width()
        Coord height()
        int64_t count()
        Box bounds()
        bool operator==(const Mask&)
        uint64_t hash()
        size_t bytes_used()
        bool overlaps(const Mask&, Point)
        int64_t overlap_area(const Mask&, Point)
        optional[Point] first_overlap(const Mask&, Point)
        Bitmap overlap_bitmap(const Mask&, Point) except +translate

    cppclass MaskPtr:
        const Mask& operator*()
        const Mask* get()

    cppclass MaskAt:
        MaskPtr mask
        Point position

    enum class Logic:
        kAnd, kOr, kXor, kAndNot

    MaskPtr make_mask(Bitmap) except +translate
    const MaskPtr& empty_mask() except +translate
    Bitmap crop(View, Box) except +translate
    Bitmap combine(const Mask&, const Mask&, Logic) except +translate
    Bitmap invert(const Mask&) except +translate


cdef extern from "mask/convert.hpp" namespace "hitmask" nogil:
    struct ByteImage:
        const uint8_t* data
        Coord width, height
        Py_ssize_t step, pitch

    Bitmap from_bytes(ByteImage, uint8_t threshold) except +translate
    void to_bytes(View, uint8_t* out)
    Bitmap from_bits(const uint8_t*, Coord width, Coord height) except +translate
    void to_bits(View, uint8_t* out)


cdef extern from "mask/png_alpha.hpp" namespace "hitmask" nogil:
    bint unfilter_alpha(const uint8_t*, Coord width, Coord height, uint8_t* out) except +translate


cdef extern from "mask/rasterize.hpp" namespace "hitmask" nogil:
    Bitmap rectangle(Coord width, Coord height) except +translate
    Bitmap circle(Coord diameter) except +translate
    Bitmap polygon(const vector[Vec]&) except +translate
    Bitmap unite(const vector[MaskAt]&) except +translate


cdef extern from "mask/morphology.hpp" namespace "hitmask" nogil:
    Bitmap grown(View, Coord radius) except +translate
    Bitmap shrunk(View, Coord radius) except +translate


cdef extern from "mask/components.hpp" namespace "hitmask" nogil:
    vector[MaskAt] components(View) except +translate


cdef extern from "mask/outlines.hpp" namespace "hitmask" nogil:
    vector[vector[Point]] outlines(View) except +translate


cdef extern from "shape/sprite.hpp" namespace "hitmask" nogil:
    enum class Snap:
        kFloor, kTrunc, kRound

    Point snap_point(Vec, Snap)

    enum class Cover:
        kCenter, kAny

    enum class PivotKind:
        kNone, kNamed, kPoint

    cppclass Pose:
        double angle
        Vec scale
        bool flip_x, flip_y
        PivotKind pivot_kind
        Vec pivot
        Cover cover
        bool operator==(const Pose&)

    cppclass Piece:
        pass

    cppclass ShapePtr:
        const Shape& operator*()

    cppclass Shape:
        Box box()
        bool contains(Point) except +translate
        Bitmap render(Box) except +translate
        ShapePtr snapshot() except +translate
        Piece rasterized_piece() except +translate

    cppclass SolidBox(Shape):
        void place(Box)

    enum class Mover:
        kWalk, kGlide, kBounce, kMove

    cppclass Gait:
        Coord step
        double max_slope

    const Coord kByBody "hitmask::Gait::kByBody"

    cppclass LastMove:
        Mover mover
        Point anchor, middle, support
        Coord feet
        uint64_t floor
        double slope
        Gait gait
        Vec velocity, pull

    cppclass BodyMask:
        MaskPtr mask
        Point frame_size, corner

    cppclass Sprite(Shape):
        const MaskPtr& mask()
        const Sprite& body()
        bool has_body_mask()
        BodyMask body_mask()
        void set_body(const BodyMask&) except +translate
        const LastMove* last_move()
        void remember(const LastMove&) except +translate
        void forget()
        void prefetch_state()
        const Pose& pose()
        Vec position()
        Snap snap()
        bool is_upright()
        void set_mask_and_pose(const MaskPtr&, const Pose&) except +translate
        void set_pose(const Pose&) except +translate
        void place(Vec, Snap)
        Box frame()
        Box bounds() except +translate
        MaskAt footprint() except +translate
        Vec to_local(Vec)
        Vec to_world(Vec)

    bool overlaps(const Shape&, const Shape&) except +translate
    void prefetch_bytes(const void* start, size_t count)
    bool sprites_overlap "hitmask::overlaps"(const Sprite&, const Sprite&) except +translate


cdef extern from "narrow_phase/contact.hpp" namespace "hitmask" nogil:
    enum class Side:
        kTopmost, kBottommost, kLeftmost, kRightmost

    cppclass Contact:
        int64_t area() except +translate
        Box bounds() except +translate
        Vec centroid() except +translate
        Point point() except +translate
        Point extreme(Side) except +translate
        Vec normal() except +translate
        vector[Point] pixels() except +translate
        vector[Contact] patches() except +translate

    void find_contact "hitmask::bridge::find_contact"(
        optional[Contact]& out, const Shape& subject, const Shape& other
    ) except +translate


cdef extern from "narrow_phase/separation.hpp" namespace "hitmask" nogil:
    optional[Point] separation(const Piece&, const Shape&) except +translate


cdef extern from "narrow_phase/distance.hpp" namespace "hitmask" nogil:
    double distance(const Shape&, const Shape&, double limit) except +translate


cdef extern from "sweep/hit.hpp" namespace "hitmask" nogil:
    ctypedef void* Owner "void*"

    struct Obstacle:
        const Shape* shape
        void* owner
        uint64_t order
        bool one_way
        Sprite* sprite

    cppclass ObstacleSource:
        pass

    cppclass SingleObstacle(ObstacleSource):
        SingleObstacle()
        SingleObstacle(const Shape&, void* owner)

    struct Progress:
        Vec position
        double angle, fraction, distance
        bool started_inside

    cppclass Impact:
        Point point() except +translate
        Vec normal() except +translate

    cppclass Hit:
        Progress progress
        Impact impact
        void* other


cdef extern from "sweep/sweep.hpp" namespace "hitmask" nogil:
    optional[Hit] sweep(
        const Sprite&, Vec delta, double turn, const ObstacleSource&
    ) except +translate


cdef extern from "sweep/raycast.hpp" namespace "hitmask" nogil:
    optional[Hit] raycast(Vec start, Vec end, const ObstacleSource&) except +translate
    vector[Hit] raycast_all(Vec start, Vec end, const ObstacleSource&) except +translate


cdef extern from "terrain/terrain.hpp" namespace "hitmask" nogil:
    cppclass Change:
        uint64_t count
        Box bounds

    cppclass Terrain(Shape):
        uint64_t count()
        Change edit(const Shape&, bool solid) except +translate
        Change fill_grid(
            const vector[MaskAt]& tiles, const uint32_t* cells, Point size, Point origin, Point cell
        ) except +translate
        void assign(const Terrain&)
        vector[MaskAt] islands(Box) except +translate
        string save() except +translate
        void load(string_view) except +translate


cdef extern from "world/selection.hpp" namespace "hitmask" nogil:
    cppclass Layer:
        pass

    cppclass Member:
        const Obstacle& obstacle()
        const Obstacle& body()
        void set_one_way(bool)
        void join(Layer&, Obstacle) except +translate
        void leave()

    cppclass Selection(ObstacleSource):
        void add(Layer&) except +translate
        void ignore(void* owner) except +translate
        void see_bodies()
        vector[Owner] overlapping(const Shape&) except +translate
        vector[Owner] pairs(const Selection* other) except +translate


cdef extern from "base/radix_sort.hpp" namespace "hitmask" nogil:
    uint32_t first_of(uint64_t pair)
    uint32_t second_of(uint64_t pair)
