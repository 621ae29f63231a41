#include "cli/model/model.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <popout/features/circular_tuning.hpp>
#include <popout/learning/closest_beta.hpp>
#include <popout/saliency/baldwin_mozer.hpp>
#include <popout/saliency/guided_search2.hpp>
#include <popout/saliency/navalpakkam_itti.hpp>

namespace cli {
namespace {

using namespace popout;

// Alternatives are in the order of PolicyNames.
using Tuning = std::variant<GuidedSearchTuning, CosineTuning, CircularTuning>;
using Contrast = std::variant<LocalContrast, ExcessContrast, NoContrast>;
using AnyFrontEnd = std::variant<FeatureFrontEnd<Tuning, Contrast>, SuppliedActivations>;
using Gains =
    std::variant<ExpectedGains, PlugInGains, GuidedSearch2, NavalpakkamItti, BaldwinMozer>;
using Updater =
    std::variant<SwitchingUpdater, CumulativeUpdater, MaximumLikelihoodUpdater, ClosestBetaUpdater>;
using Locations = std::variant<UniformLocations, LearnedLocations>;
using AnyObserver = Observer<AnyFrontEnd, Gains, Updater, Locations, Model::Responder>;

template <class Policy>
Policy named(const char* kind, const std::string& name, const PolicyNames::Names& names,
             const std::vector<Policy>& policies) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        std::string list;
        for (const std::string& known : names) list += text(list.empty() ? "" : ", ", known);
        refuse("the ", kind, " is '", name, "', but must be one of ", list);
    }
    return policies[static_cast<std::size_t>(found - names.begin())];
}

AnyFrontEnd front_end(const ModelSpec& spec, const PolicyNames& names) {
    if (spec.supplied_channels > 0) return SuppliedActivations{spec.supplied_channels};
    return FeatureFrontEnd(
        named<Tuning>("tuning", spec.tuning, names.tuning,
                      {GuidedSearchTuning{spec.with_size}, CosineTuning{spec.with_size},
                       CircularTuning{spec.orientation_channels, spec.hue_channels}}),
        named<Contrast>("contrast", spec.contrast, names.contrast,
                        {LocalContrast{spec.radius}, ExcessContrast{spec.radius}, NoContrast{}}));
}

AnyObserver observer(const ModelSpec& spec) {
    const PolicyNames names;
    const auto experience =
        named<Gains>("gains", spec.gains, names.gains, {ExpectedGains{}, PlugInGains{}});
    return AnyObserver(
        front_end(spec, names), Priors{.channels = spec.priors},
        named<Gains>("model", spec.guidance, names.guidance,
                     {experience, GuidedSearch2{}, NavalpakkamItti{}, BaldwinMozer{}}),
        named<Updater>("update", spec.update, names.update,
                       {SwitchingUpdater{}, CumulativeUpdater{}, MaximumLikelihoodUpdater{},
                        ClosestBetaUpdater{}}),
        named<Locations>("locations", spec.locations, names.locations,
                         {UniformLocations{}, LearnedLocations{}}),
        named<Model::Responder>(
            "response", spec.response, names.response,
            {RankResponse{}, ThresholdResponse{}, CompetitiveResponse{}, LearnedResponse{}}));
}

}  // namespace

struct Model::Parts : AnyObserver {
    explicit Parts(AnyObserver whole) : AnyObserver(std::move(whole)) {}
};

Model::Model(const ModelSpec& spec) : parts_(std::make_unique<Parts>(observer(spec))) {
    *this = with_values(*this, spec.values);
}

Model::Model(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Model::Model(const Model& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
Model::Model(Model&& other) noexcept = default;
Model& Model::operator=(const Model& other) { return *this = Model(other); }
Model& Model::operator=(Model&& other) noexcept = default;
Model::~Model() = default;

void Model::seed(std::uint64_t seed, std::uint64_t observer) { parts_->seed(seed, observer); }
Outcome Model::observe(const Display& display) { return parts_->observe(display); }
Outcome Model::observe(const Maps& maps, Targets targets) { return parts_->observe(maps, targets); }
void Model::extract(const Display& display, Maps& maps) { parts_->extract(display, maps); }

Search<float> Model::score(const Maps& maps, Targets targets, const Display* display) {
    return parts_->score(maps, targets, display);
}

Response Model::respond(const Search<float>& search) { return parts_->respond(search); }

void Model::learn(const Maps& maps, Targets targets, const Display* display) {
    parts_->learn(maps, targets, display);
}

bool Model::needs_instruction() const { return parts_->needs_instruction(); }
void Model::instruct(std::span<const Example<float>> examples) { parts_->instruct(examples); }
Example<float> Model::example(const Display& display) { return parts_->example(display); }
const std::vector<double>& Model::task_gains() const { return parts_->task_gains(); }
void Model::set_task_gains(std::span<const double> gains) { parts_->set_task_gains(gains); }
std::vector<ChannelGains<>> Model::gains() const { return parts_->gains(); }
const Saliency<float>& Model::saliency() const { return parts_->saliency(); }
const BetaStatistics& Model::statistics() const { return parts_->statistics(); }
const Model::Responder& Model::responder() const { return parts_->responder(); }
const ObserverState& Model::state() const { return parts_->state(); }
void Model::resume(const ObserverState& state) { parts_->resume(state); }

Model Model::with_parameters(const Visit& visit) const {
    return Model(std::make_unique<Parts>(parts_->with_parameters(visit)));
}

}  // namespace cli
