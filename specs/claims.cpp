#include "specs/claims.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "claims_json.h"
#include "core/json_reader.h"
#include "core/row_id.h"

namespace peakbench::specs {
namespace {

struct Source {
  std::string key;
  std::string title;
  std::string note;

  static void fields(auto& self, auto& key) {
    key.required("key", self.key);
    key.required("title", self.title);
    key.required("note", self.note);
  }
};

bool is_memory(const Figure& figure) { return RowId(figure.work).role() == Role::memory; }

template <class Entry>
const Entry& entry(const std::vector<Entry>& entries, const std::string& key) {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  if (found == entries.end()) throw std::logic_error("claims.json has no entry " + key);
  return *found;
}

std::vector<Product> load() {
  const json::Document document(claims_json);
  std::vector<Source> sources;
  std::vector<Product> parts;
  json::KeyReader keys(document.root());
  keys.required("sources", sources);
  keys.required("parts", parts);
  for (Product& part : parts) {
    for (Figure& figure : part.figures) {
      const Source& source = entry(sources, figure.source.empty() ? part.source : figure.source);
      figure.source = fmt::format("{}. {}.", source.title, source.note);
      if (!figure.clock_hz && !is_memory(figure)) figure.clock_hz = part.clock_hz;
    }
    if (!part.like) continue;
    std::vector<Figure> shared = entry(parts, *part.like).figures;
    std::erase_if(shared, is_memory);
    part.figures.insert_range(part.figures.begin(), shared);
  }
  return parts;
}

}  // namespace

const std::vector<Product>& products() {
  static const std::vector<Product> all = load();
  return all;
}

Claim claim_on(std::string_view work, const std::optional<std::string>& accumulator) {
  RowId id(work);
  if (id.role() == Role::memory) return {.label = id.label(), .unit = std::string(byte_unit)};
  if (accumulator == "fp16") id.variant = *accumulator;
  return {.label = id.label(),
          .type = id.type_name,
          .sparse = id.role() == Role::sparse,
          .accumulator = accumulator,
          .unit = std::string(id.type_name.starts_with("int") ? op_unit : flop_unit)};
}

Claim claim_of(const Product& product, const Figure& figure) {
  Claim claim = claim_on(figure.work, figure.accumulator);
  claim.rate = figure.rate;
  if (!is_memory(figure)) claim.units = product.units;
  claim.per_cycle = figure.per_cycle;
  claim.clock_hz = figure.clock_hz;
  claim.nominal_clock = product.nominal_clock;
  claim.derived = figure.derived;
  claim.source = figure.source;
  claim.note = figure.note;
  return claim;
}

std::optional<double> recomputed(const Claim& claim) {
  if (!claim.units || !claim.per_cycle || !claim.clock_hz) return std::nullopt;
  return *claim.units * *claim.per_cycle * *claim.clock_hz;
}

bool closes(const Claim& claim) {
  const std::optional<double> product = recomputed(claim);
  return product && claim.rate && std::abs((*claim.rate / *product) - 1) <= 0.01;
}

}  // namespace peakbench::specs
