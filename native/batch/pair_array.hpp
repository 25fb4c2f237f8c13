// Reading users' arrays, with errors that name the row.
#pragma once

#include <string>

#include "base/limits.hpp"

namespace hitmask {

std::string row_name(const char* array, std::size_t row);

[[noreturn]] void refuse_not_finite(const std::string& name);

// Throws invalid_argument.
inline void check_finite(const char* array, std::size_t row, double value) {
    if (!std::isfinite(value)) refuse_not_finite(row_name(array, row));
}

// A user's array of pairs. Another thread may write to it, so a row is checked as it is read.
struct PairArray {
    const char* name;
    const double* values;
    bool one_for_all;

    // These throw invalid_argument and LimitError, which name the row.
    Vec point(std::size_t row) const {
        const Vec value = at(row);
        if (!in_limits(value)) refuse(row, value, value);
        return value;
    }
    // A displacement, or a velocity for a time.
    Vec delta(std::size_t row, Vec from, double time = 1) const {
        const Vec value = at(row);
        if (!in_limits(from + value * time)) refuse(row, value, from + value * time);
        return value;
    }
    std::string row_name(std::size_t row) const;

  private:
    Vec at(std::size_t row) const {
        const double* const pair = values + (one_for_all ? 0 : 2 * row);
        return {pair[0], pair[1]};
    }
    void refuse(std::size_t row, Vec value, Vec reached) const;
};

}  // namespace hitmask
