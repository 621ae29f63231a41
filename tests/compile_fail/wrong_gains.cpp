// expect: GainsPolicy
#include "popout/saliency/ranker.hpp"

popout::SaliencyRanker<popout::SwitchingUpdater> ranker;
