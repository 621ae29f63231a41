// An observer whose policies are chosen at run time. It has popout::Observer's interface, and
// hides the type so that its many combinations are compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include <popout/observer.hpp>
#include <popout/response/competitive_response.hpp>
#include <popout/response/learned_response.hpp>
#include <popout/response/threshold_response.hpp>

#include "cli/model/model_spec.hpp"

namespace cli {

class Model {
public:
    using Scalar = float;
    using Responder = std::variant<popout::RankResponse, popout::ThresholdResponse,
                                   popout::CompetitiveResponse, popout::LearnedResponse>;
    using Maps = popout::FeatureMaps<Scalar>;
    using Targets = std::span<const std::size_t>;
    using Visit =
        std::function<void(popout::Stage, std::string_view, double&, const popout::Range&)>;

    explicit Model(const ModelSpec& spec = {});
    Model(const Model& other);
    Model(Model&& other) noexcept;
    Model& operator=(const Model& other);
    Model& operator=(Model&& other) noexcept;
    ~Model();

    void seed(std::uint64_t seed, std::uint64_t observer = 0);
    popout::Outcome observe(const popout::Display& display);
    popout::Outcome observe(const Maps& maps, Targets targets);

    void extract(const popout::Display& display, Maps& maps);
    popout::Search<Scalar> score(const Maps& maps, Targets targets, const popout::Display* display);
    popout::Response respond(const popout::Search<Scalar>& search);
    void learn(const Maps& maps, Targets targets, const popout::Display* display);

    [[nodiscard]] bool needs_instruction() const;
    void instruct(std::span<const popout::Example<Scalar>> examples);
    popout::Example<Scalar> example(const popout::Display& display);
    [[nodiscard]] const std::vector<double>& task_gains() const;
    void set_task_gains(std::span<const double> gains);

    [[nodiscard]] std::vector<popout::ChannelGains<>> gains() const;
    [[nodiscard]] const popout::Saliency<Scalar>& saliency() const;
    [[nodiscard]] const popout::BetaStatistics& statistics() const;
    [[nodiscard]] const Responder& responder() const;
    [[nodiscard]] const popout::ObserverState& state() const;
    void resume(const popout::ObserverState& state);
    [[nodiscard]] Model with_parameters(const Visit& visit) const;

private:
    struct Parts;
    explicit Model(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace cli
