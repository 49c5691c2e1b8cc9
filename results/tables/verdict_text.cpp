#include "results/tables/verdict_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/units.h"
#include "results/check/evidence.h"

namespace peakbench::results {
namespace {

std::string clock_range(const std::set<double>& clocks_hz) {
  const std::string low = format_number(*clocks_hz.begin() / 1e9);
  const std::string high = format_number(*clocks_hz.rbegin() / 1e9);
  return (low == high ? low : low + " to " + high) + " GHz";
}

// Nothing for one claim, or for clocks that are not known: its own reason then says more.
std::optional<std::string> conditional_words(const DeviceRecord& device) {
  std::set<double> held_hz;
  std::set<double> assumed_hz;
  int claims = 0;
  for (const Claim& claim : device.claims) {
    if (claim.verdict != Verdict::conditional) continue;
    if (!claim.clock_hz) return std::nullopt;
    ++claims;
    assumed_hz.insert(*claim.clock_hz);
    const Row* load = Evidence(device, claim).sustained;
    if (load != nullptr && load->clock_hz) held_hz.insert(*load->clock_hz);
  }
  if (claims < 2 || held_hz.empty()) return std::nullopt;
  return fmt::format(
      "Conditional: every SM issues at the claimed rate, but under load the default power limit "
      "holds the clock at {}, where the claims assume {}. Real work gets the sustained figure.",
      clock_range(held_hz), clock_range(assumed_hz));
}

}  // namespace

SharedReasons shared_reasons(const DeviceRecord& device) {
  SharedReasons shared{.verdicts = {Verdict::met}};
  if (const auto words = conditional_words(device)) {
    shared.sentences.push_back(*words);
    shared.verdicts.insert(Verdict::conditional);
  }
  const auto passed_in_a_burst = [&](const Claim& claim) {
    return (claim.verdict == Verdict::met || claim.verdict == Verdict::conditional) && claim.rate &&
           Evidence(device, claim).sustained == nullptr;
  };
  if (std::ranges::any_of(device.claims, passed_in_a_burst)) {
    shared.sentences.push_back(fmt::format(
        "A claim with no sustained figure is judged by its burst{}. `peakbench check` on the "
        "machine holds each under load.",
        device.is_gpu() ? ", and a tensor claim also by the clock of another under load" : ""));
  }
  return shared;
}

}  // namespace peakbench::results
