// expect: UpdatePolicy
#include "popout/observer.hpp"

struct Misspelt {
    popout::Beta<> updat(popout::Beta<> belief, popout::Beta<>, popout::Evidence<>) const;
};

popout::Observer<Misspelt> observer;
