#include "world/rows.hpp"

namespace hitmask {

std::string PairArray::row_name(std::size_t row) const {
    return one_for_all ? name : name + ("[" + std::to_string(row) + "]");
}

void PairArray::refuse(std::size_t row, Vec value, Vec reached) const {
    assert(!in_limits(reached));
    if (!std::isfinite(value.x) || !std::isfinite(value.y))
        throw std::invalid_argument(row_name(row) + " must be finite, not NaN or infinity");
    check_coordinates(("the position from " + row_name(row)).c_str(), reached);
}

}  // namespace hitmask
