// A model as users name it, on the command line or in a study file.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <popout/experiment/parameters.hpp>

namespace cli {

/// The first name of each kind is the default.
struct PolicyNames {
    using Names = std::vector<std::string>;
    Names guidance{"egs", "gs2", "navalpakkam-itti", "baldwin-mozer"};
    Names response{"rank", "threshold", "competitive", "learned"};
    Names gains{"expected", "plug-in"};
    Names update{"switching", "cumulative", "maximum-likelihood", "closest-beta"};
    Names tuning{"guided-search", "cosine", "circular"};
    Names contrast{"local", "excess", "none"};
    Names locations{"uniform", "learned"};
};

struct ModelSpec {
    std::string guidance = "egs";
    std::string response = "rank";
    std::string gains = "expected";  ///< Of egs: equation 3, or equation 2.
    std::string update = "switching";
    std::string tuning = "guided-search";
    std::string contrast = "local";
    std::string locations = "uniform";
    bool with_size = false;
    std::size_t orientation_channels = 8;  ///< Of circular tuning.
    std::size_t hue_channels = 8;
    std::size_t radius = 2;
    std::size_t supplied_channels = 0;  ///< If not 0, there is no front end.
    std::vector<popout::ChannelBeliefs> priors{};
    std::vector<popout::Parameter> values{};  ///< Parameters that differ from their defaults.
};

}  // namespace cli
