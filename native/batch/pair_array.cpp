#include "batch/pair_array.hpp"

namespace hitmask {

void refuse_not_finite(const std::string& name) {
    throw std::invalid_argument(name + " must be finite, not NaN or infinity");
}

std::string row_name(const char* array, std::size_t row) {
    return array + ("[" + std::to_string(row) + "]");
}

std::string PairArray::row_name(std::size_t row) const {
    return one_for_all ? name : hitmask::row_name(name, row);
}

void PairArray::refuse(std::size_t row, Vec value, Vec reached) const {
    assert(!in_limits(reached));
    if (!std::isfinite(value.x) || !std::isfinite(value.y)) refuse_not_finite(row_name(row));
    check_coordinates(("the position from " + row_name(row)).c_str(), reached);
}

}  // namespace hitmask
