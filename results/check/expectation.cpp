#include "results/check/expectation.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"
#include "specs/claims_match.h"

namespace peakbench::results {

Order parse_order(const std::string& text) {
  constexpr double max_count = 1e6;
  const std::size_t mark = text.find_first_of("xX*");
  const std::optional<double> count =
      mark == std::string::npos ? std::nullopt : parse_number(text.substr(0, mark));
  if (!count) return {.text = text, .product = &specs::product_named(text)};
  if (*count < 1 || *count > max_count || *count != std::floor(*count)) {
    throw BadInput(
        fmt::format("--expect {}: the count must be a whole number from 1, as in "
                    "8xh100-sxm.",
                    shortened(text)));
  }
  return {text, static_cast<int>(*count), &specs::product_named(text.substr(mark + 1))};
}

Expectation fulfilment(const Order& order, const Run& run) {
  const specs::Product& wanted = *order.product;
  int found = 0;
  bool hidden = wanted.is_gpu() && !run.warnings.empty();
  std::map<std::string, int> present;
  for (const DeviceRecord& device : run.devices) {
    if (device.is_gpu() != wanted.is_gpu()) continue;
    const specs::Product* product = specs::identify(device);
    const double multiple = product != nullptr ? specs::multiple_of(*product, device) : 0;
    const int count = device.sockets.value_or(1);
    if (multiple >= 1) {
      present[product->key] += count;
      if (product == &wanted) found += count;
      continue;
    }
    present[product != nullptr ? "part of " + product->key : device.name] += count;
    // A hypervisor may mask a CPU's name.
    hidden = hidden || (product == nullptr && device.virtualized == true);
  }
  std::vector<std::string> parts;
  parts.reserve(present.size());
  for (const auto& [part, count] : present) parts.push_back(fmt::format("{} x {}", count, part));
  const std::string reason = fmt::format(
      "Expected {} x {}, and found {}.", order.count, wanted.key,
      parts.empty() ? (wanted.is_gpu() ? "no GPU" : "no CPU in this run") : listed(parts));
  if (found >= order.count) return {order.text, Verdict::met, reason};
  if (!hidden) return {order.text, Verdict::falls_short, reason};
  return {order.text, Verdict::inconclusive, reason + " Not every part could be identified."};
}

}  // namespace peakbench::results
