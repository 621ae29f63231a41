// FeatureFrontEnd: from a display to feature maps, by tuning and then contrast.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "popout/display/display.hpp"
#include "popout/features/categorical_tuning.hpp"
#include "popout/features/contrast.hpp"
#include "popout/features/feature_maps.hpp"
#include "popout/features/kind_fields.hpp"
#include "popout/features/pairwise_contrast.hpp"
#include "popout/features/tuned_kinds.hpp"

namespace popout::inline POPOUT_ISA {

template <TuningPolicy Tuning = GuidedSearchTuning, ContrastPolicy Contrast = LocalContrast,
          std::floating_point T = float>
class FeatureFrontEnd {
public:
    using Scalar = T;

    explicit FeatureFrontEnd(Tuning tuning = {}, Contrast contrast = {})
        : tuning_(detail::validated(std::move(tuning))),
          contrast_(detail::validated(std::move(contrast))) {
        for (const std::size_t count : dimensions()) {
            check_range("the number of channels", count, between(0, max_channels));
            channels_ += count;
        }
        check_range("the number of channels", channels_, between(1, max_channels));
        detail::with(contrast_, [](const auto& chosen) {
            check_range("the contrast radius", chosen.radius, between(0, max_contrast_radius));
        });
    }

    [[nodiscard]] std::size_t channels() const { return channels_; }

    [[nodiscard]] Dimensions dimensions() const {
        return detail::with(tuning_,
                            [](const auto& tuning) -> Dimensions { return tuning.dimensions(); });
    }

    FeatureMaps<T> operator()(const Display& display) {
        FeatureMaps<T> maps;
        extract(display, maps, true);
        return maps;
    }

    /// Reuses the memory of `maps`. With `keep_responses` they also hold the responses before
    /// contrast.
    void extract(const Display& display, FeatureMaps<T>& maps, bool keep_responses = false) {
        if (display.signature() != signature_) [[unlikely]] {
            prepare(display);
        }
        maps.resize(display.size(), channels_);
        if (keep_responses) copy_responses(display, maps.keep_responses());
        detail::with(contrast_, [&]<class Policy>(const Policy& contrast) {
            if constexpr (std::same_as<Policy, NoContrast>) {
                copy_responses(display, maps.activations());
            } else if (by_fields_) {
                fields_.apply(contrast, display, maps.activations());
            } else {
                compare_pairs(contrast, display, maps);
            }
            if constexpr (!detail::Trusted<Policy>) {
                detail::check_activations(maps.activations(), "the contrast's activation of item");
            }
        });
    }

    void parameters(auto&& visit) {
        kinds_.forget();
        signature_ = unprepared;
        detail::visit_parameters(tuning_, visit);
        detail::visit_parameters(contrast_, visit);
    }

private:
    static constexpr std::uint64_t unprepared = 1;

    [[gnu::noinline]] void prepare(const Display& display) {
        signature_ = unprepared;
        if (!kinds_.holds(display.kinds())) {
            detail::with(tuning_, [&](const auto& tuning) {
                kinds_.tune(tuning, display.kinds(), channels_);
            });
        }
        by_fields_ = detail::KindFields<T>::suits(display);
        if (by_fields_) {
            detail::with(contrast_, [&](const auto& contrast) {
                fields_.prepare(contrast, display.grid(), kinds_.responses());
            });
        }
        if (display.signature() != 0) signature_ = display.signature();
    }

    [[gnu::noinline]] void compare_pairs(const auto& contrast, const Display& display,
                                         FeatureMaps<T>& maps) {
        item_responses_.resize(display.size(), channels_);
        copy_responses(display, item_responses_);
        pairs_.apply(contrast, display, item_responses_, maps.activations());
    }

    void copy_responses(const Display& display, detail::PackedMatrix<T>& out) const {
        const auto runs = display.runs();
        for (std::size_t p = 0; p < out.planes(); ++p) {
            const auto* const of_kind = kinds_.responses().plane(p);
            auto* const of_item = out.plane(p);
            std::size_t item = 0;
            for (const Display::Run run : runs) {
                for (const auto response = of_kind[run.kind]; item < run.end; ++item)
                    of_item[item] = response;
            }
        }
    }

    Tuning tuning_;
    Contrast contrast_;
    std::size_t channels_ = 0;
    std::uint64_t signature_ = unprepared;  // Of the displays that the tables below serve.
    bool by_fields_ = false;
    detail::TunedKinds<T> kinds_;
    detail::KindFields<T> fields_;
    detail::PairwiseContrast<T> pairs_;
    detail::PackedMatrix<T> item_responses_;
};

/// Our alternative to the default front end. It also meets the one claim that the default misses.
template <std::floating_point T = float>
using ExcessFrontEnd = FeatureFrontEnd<CosineTuning, ExcessContrast, T>;

/// Stands in for a front end when the user supplies the activations.
struct SuppliedActivations {
    std::size_t channel_count = 8;

    [[nodiscard]] std::size_t channels() const { return channel_count; }
    [[nodiscard]] Dimensions dimensions() const { return {channel_count}; }
};

/// A front end that is shown displays also has extract(), as FeatureFrontEnd does.
template <class Candidate>
concept FrontEnd = requires(const detail::First<Candidate> front_end) {
    { front_end.channels() } -> std::convertible_to<std::size_t>;
    { front_end.dimensions() } -> std::convertible_to<Dimensions>;
};

}  // namespace popout::inline POPOUT_ISA
