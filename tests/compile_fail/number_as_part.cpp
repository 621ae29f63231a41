// expect: a number is not a part
#include "popout/observer.hpp"

popout::Observer observer(0.5);
