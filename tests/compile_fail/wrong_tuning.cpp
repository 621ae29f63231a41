// expect: TuningPolicy
#include "popout/features/front_end.hpp"

popout::FeatureFrontEnd<popout::LocalContrast> front_end;
