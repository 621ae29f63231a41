// expect: must all use float, or all use double
#include "popout/observer.hpp"

popout::Observer<popout::FeatureFrontEnd<>, double> observer;
