// Moving a register of doubles to and from memory that holds float or double.
#pragma once

#include <cstring>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

// xsimd 8 converts lane by lane through a buffer; the compilers' own vector types take one step.
template <class T>
struct DoubleLanes {
    // NOLINTNEXTLINE(modernize-use-using): g++ ignores the attribute on a dependent alias.
    typedef T Type __attribute__((vector_size(Batch<double>::size * sizeof(T))));
};

template <class T>
Batch<double> load_doubles(const T* from) {
    typename DoubleLanes<T>::Type lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return {__builtin_convertvector(lanes, Batch<double>::register_type)};
}

template <class T>
void store_doubles(T* to, const Batch<double>& values) {
    const auto lanes = __builtin_convertvector(values.data, typename DoubleLanes<T>::Type);
    std::memcpy(to, &lanes, sizeof lanes);
}

}  // namespace popout::inline POPOUT_ISA::detail
