#include "specs/claims_match.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::specs {
namespace {

constexpr std::size_t max_suggestions = 6;
constexpr std::size_t max_typing_errors = 2;

// Without case, spacing, makers and the decoration of a CPU's brand string, such as
// "Intel(R) Core(TM)2 Duo CPU  P8600 @ 2.40GHz" or "AMD EPYC 9654 96-Core Processor".
std::string essence(std::string_view name) {
  constexpr std::array<std::string_view, 7> filler{"r",   "tm",     "intel",    "amd",
                                                   "cpu", "nvidia", "processor"};
  std::string kept;
  for (std::string word : split(lower_case(name.substr(0, name.find('@'))), " \t()_")) {
    if (std::ranges::contains(filler, word) || word.ends_with("-core")) continue;
    std::erase(word, '-');
    kept += word;
  }
  return kept;
}

bool among(const std::vector<std::string>& names, std::string_view name) {
  const std::string sought = essence(name);
  return std::ranges::any_of(names, [&](const std::string& own) { return essence(own) == sought; });
}

std::vector<std::string> spellings(const Product& product) {
  std::vector<std::string> all = product.names;
  all.insert(all.end(), {product.key, product.title});
  all.append_range(product.pci_ids);
  return all;
}

const Product* first_product(const auto& matches) {
  const auto found = std::ranges::find_if(products(), matches);
  return found == products().end() ? nullptr : &*found;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> costs(to.size() + 1);
  std::ranges::iota(costs, 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = costs[i];
      costs[i] = std::min({replaced, costs[i] + 1, costs[i - 1] + 1});
    }
  }
  return costs.back();
}

// The keys of the parts that are nearest to `text`, if any is near.
std::vector<std::string> near_misses(std::string_view text) {
  const std::string typed = essence(shortened(text));
  std::vector<std::string> keys;
  std::size_t nearest = std::min(max_typing_errors, typed.size() / 3);
  for (const Product& product : products()) {
    std::size_t distance = nearest + 1;
    for (const std::string& spelling : spellings(product)) {
      const std::string known = essence(spelling);
      const bool contained = typed.size() > 1 && known.contains(typed);
      distance = std::min(distance, contained ? 0 : edit_distance(typed, known));
    }
    if (distance < nearest) keys.clear();
    nearest = std::min(nearest, distance);
    if (distance == nearest && keys.size() < max_suggestions) keys.push_back(product.key);
  }
  return keys;
}

}  // namespace

const Product* identify(const DeviceRecord& device) {
  const Product* by_id = first_product([&](const Product& product) {
    return device.pci_id && among(product.pci_ids, *device.pci_id);
  });
  if (by_id != nullptr) return by_id;
  // CUDA names a slice after its card: "NVIDIA H100 80GB HBM3 MIG 1g.10gb".
  const std::string name = device.name.substr(0, device.name.find(" MIG "));
  return first_product([&](const Product& product) {
    return product.is_gpu() == device.is_gpu() && among(product.names, name);
  });
}

const Product& product_named(std::string_view text) {
  const std::string typed = shortened(text, 100);
  const Product* found =
      first_product([&](const Product& product) { return among(spellings(product), typed); });
  if (found != nullptr) return *found;
  const std::vector<std::string> keys = near_misses(text);
  const std::string hint = keys.empty() ? "" : fmt::format(" Did you mean {}?", listed(keys, "or"));
  throw BadInput(fmt::format("no part is called '{}'.{} `peakbench spec` lists them all.",
                             shortened(text), hint));
}

double multiple_of(const Product& product, const DeviceRecord& device) {
  const double by_units = static_cast<double>(device.units) / product.units;
  if (product.is_gpu()) {
    const bool slice = device.mig == true || device.name.contains(" MIG ");
    return slice ? by_units : 1;
  }
  const bool whole = by_units == device.sockets.value_or(1) &&
                     device.units == device.units_present.value_or(device.units);
  return whole ? by_units : 0;
}

std::vector<Claim> claims_for(const DeviceRecord& device) {
  const Product* product = identify(device);
  const double multiple = product != nullptr ? multiple_of(*product, device) : 0;
  if (multiple == 0) return {};
  std::vector<Claim> claims;
  for (const Figure& figure : product->figures) {
    Claim claim = claim_of(*product, figure);
    if (multiple != 1) {
      if (!claim.units) continue;
      *claim.rate *= multiple;
      claim.units = device.units;
      claim.derived = true;
    }
    claims.push_back(claim);
  }
  return claims;
}

}  // namespace peakbench::specs
