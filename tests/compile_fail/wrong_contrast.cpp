// expect: ContrastPolicy
#include "popout/features/front_end.hpp"

popout::FeatureFrontEnd<popout::CosineTuning, popout::CosineTuning> front_end;
