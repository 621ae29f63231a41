// expect: at most one part of each kind
#include "popout/observer.hpp"

popout::Observer<popout::SwitchingUpdater, popout::CumulativeUpdater> observer;
