#include "cli/io/paper_studies.hpp"

#include "popout/detail/check.hpp"

namespace cli {

std::map<std::string_view, std::string_view> paper_studies() {
    return {
#include "paper_studies.inc"
    };
}

std::string_view paper_study(std::string_view name) {
    const auto studies = paper_studies();
    if (!studies.contains(name)) popout::refuse("the paper has no study named '", name, "'");
    return studies.at(name);
}

}  // namespace cli
