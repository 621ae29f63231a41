// The Faddeeva function w(z) = exp(−z²) erfc(−iz) in the upper half plane, on registers.
//
// Weideman (1994): w(z) ≈ 2p(Z)/(L − iz)² + 1/(√π (L − iz)), where Z = (L + iz)/(L − iz) and the
// coefficients of the polynomial p are Fourier coefficients of (L² + t²) exp(−t²), t = L tan(θ/2).
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "popout/detail/simd.hpp"

namespace popout::inline POPOUT_ISA::detail {

template <class T>
class Faddeeva {
public:
    using V = Batch<T>;

    /// The coefficients are computed once.
    static const Faddeeva& get() {
        static const Faddeeva only;
        return only;
    }

    /// Re w(x + iy), for y ≥ 0.
    [[nodiscard]] V real_part(const V& x, const V& y) const {
        const V scale = T(1) / ((length_ + y) * (length_ + y) + x * x);
        const V inverse_re = (length_ + y) * scale;
        const V inverse_im = x * scale;
        const V z_re = 2 * length_ * inverse_re - T(1);
        const V z_im = 2 * length_ * inverse_im;
        // A real polynomial at a complex point takes two multiply-adds a term (Knuth, 4.6.4).
        const V twice_re = z_re + z_re;
        const V norm = z_re * z_re + z_im * z_im;
        V a(doubled_[terms - 1]);
        V b(doubled_[terms - 2]);
#pragma GCC unroll 32
        for (std::size_t k = terms - 2; k > 0; --k) {
            const V next = xsimd::fma(twice_re, a, b);
            b = xsimd::fnma(norm, a, V(doubled_[k - 1]));
            a = next;
        }
        const V square_re = inverse_re * inverse_re - inverse_im * inverse_im;
        const V square_im = T(2) * inverse_re * inverse_im;
        return (a * z_re + b) * square_re - a * z_im * square_im +
               std::numbers::inv_sqrtpi_v<T> * inverse_re;
    }

    /// w(iy) = exp(y²) erfc(y), for y ≥ 0.
    [[nodiscard]] V scaled_erfc(const V& y) const {
        const V inverse = T(1) / (length_ + y);
        const V z = (length_ - y) * inverse;
        V p(doubled_[terms - 1]);
#pragma GCC unroll 32
        for (std::size_t k = terms - 1; k > 0; --k) p = xsimd::fma(p, z, V(doubled_[k - 1]));
        return (p * inverse + std::numbers::inv_sqrtpi_v<T>)*inverse;
    }

private:
    static constexpr std::size_t terms = sizeof(T) == sizeof(float) ? 16 : 32;

    Faddeeva() : length_(static_cast<T>(std::sqrt(terms / std::numbers::sqrt2))) {
        constexpr int points = 2 * terms;
        for (std::size_t k = 0; k < terms; ++k) {
            double sum = 0;
            for (int j = 1 - points; j < points; ++j) {
                const double angle = j * std::numbers::pi / points;
                const double t = length_ * std::tan(angle / 2);
                sum += std::exp(-t * t) * (double{length_} * length_ + t * t) *
                       std::cos(static_cast<double>(k + 1) * angle);
            }
            doubled_[k] = static_cast<T>(sum / points);
        }
    }

    T length_;
    std::array<T, terms> doubled_{};  // The coefficients of 2p.
};

}  // namespace popout::inline POPOUT_ISA::detail
