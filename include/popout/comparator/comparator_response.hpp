// A response policy in which a comparator inspects the items, most salient first, until one
// matches. Joining the two papers in this way is ours.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "popout/comparator/stimuli.hpp"
#include "popout/response/rank_response.hpp"
#include "popout/saliency/search_order.hpp"

namespace popout::inline POPOUT_ISA {

/// An item's `identity` is its index among the stimuli.
class ComparatorResponse {
public:
    /// RT = base_time + item_time × the items inspected.
    RankResponse timing{};
    /// An item matches if its match unit exceeds this. Without one, the unit is the chance that it
    /// matches, as the paper reads it.
    std::optional<double> threshold{};

    /// Searches for the stimulus `sample`, with the network as it is now.
    template <class Net>
    ComparatorResponse(Net net, const Stimuli& stimuli, std::size_t sample) : sample_(sample) {
        check_range("the sample's index", sample,
                    between(0, static_cast<double>(stimuli.size()) - 1));
        net.present_sample(stimuli[sample].features);
        for (std::size_t i = 0; i < stimuli.size(); ++i) {
            matches_.push_back(net.present_candidate(stimuli[i].features));
        }
    }

    void parameters(auto&& visit) {
        timing.parameters(visit);
        if (threshold) visit("match_threshold", *threshold, unit_interval);
    }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& state) {
        check(search);
        order_.sort(search.saliency);
        order_.shuffle_ties(state.random);
        Response response;
        for (const std::size_t item : order_.items()) {
            const double match = matches_[search.display->item(item).identity];
            response.inspected += 1;
            response.answer = threshold ? match > *threshold : state.random.chance(match);
            if (response.answer) break;
        }
        response.rt = timing.base_time + timing.item_time * response.inspected;
        return response;
    }

private:
    template <class T>
    void check(const Search<T>& search) const {
        if (search.display == nullptr) {
            refuse("the comparator needs displays: activations alone have no identities");
        }
        for (const Item& kind : search.display->kinds()) {
            check_range("an item's identity", kind.identity,
                        between(0, static_cast<double>(matches_.size()) - 1));
        }
        for (const std::size_t target : search.targets) {
            const std::size_t identity = search.display->item(target).identity;
            if (identity == sample_) continue;
            refuse("the target is stimulus ", identity, ", but the comparator holds stimulus ",
                   sample_);
        }
    }

    std::size_t sample_;
    std::vector<float> matches_;
    SearchOrder order_;
};

}  // namespace popout::inline POPOUT_ISA
