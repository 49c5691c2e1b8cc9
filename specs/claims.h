// Vendors' claims by part. The figures are in claims.json, which is built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/device_record.h"

namespace peakbench::specs {

// A claim as the data file has it. Its clock and source default to its part's.
struct Figure {
  std::string work;  // a row id without its path, such as mma.bf16; or read.dram
  std::optional<std::string> accumulator;
  double rate = 0;
  std::optional<double> per_cycle;  // per SM or core
  std::optional<int> lanes;         // where the vendor counts lanes and not SMs
  std::optional<double> clock_hz;
  bool derived = false;
  std::string source;
  std::optional<std::string> note;

  static void fields(auto& self, auto& key) {
    key.required("work", self.work);
    key.optional("accumulator", self.accumulator);
    key.required("rate", self.rate);
    key.optional("per_cycle", self.per_cycle);
    key.optional("lanes", self.lanes);
    key.optional("clock_hz", self.clock_hz);
    key.optional("derived", self.derived);
    key.optional("source", self.source);
    key.optional("note", self.note);
  }
};

// A GPU, or one socket of a CPU.
struct Product {
  std::string key;  // what users type, such as h100-sxm
  std::string title;
  std::vector<std::string> names;    // as the driver or the CPU spells them
  std::vector<std::string> pci_ids;  // none for a CPU
  int units = 0;
  std::optional<double> clock_hz;
  bool nominal_clock = false;
  std::string source;
  std::optional<std::string> like;  // an earlier part, whose arithmetic figures this one shares
  std::vector<std::string> notes;
  std::vector<Figure> figures;

  [[nodiscard]] bool is_gpu() const { return !pci_ids.empty(); }

  static void fields(auto& self, auto& key) {
    key.required("key", self.key);
    key.required("title", self.title);
    key.required("names", self.names);
    key.optional("pci_ids", self.pci_ids);
    key.required("units", self.units);
    key.optional("clock_hz", self.clock_hz);
    key.optional("nominal_clock", self.nominal_clock);
    key.required("source", self.source);
    key.optional("like", self.like);
    key.optional("notes", self.notes);
    key.required("claims", self.figures);
  }
};

// Every figure here has its own clock, and its source in full.
const std::vector<Product>& products();

// A claim on the ceiling of `work`, with its label, type and unit and nothing else.
Claim claim_on(std::string_view work, const std::optional<std::string>& accumulator = {});

Claim claim_of(const Product& product, const Figure& figure);

// Units x per cycle x clock, if the claim gives all three.
std::optional<double> recomputed(const Claim& claim);

// Whether that is within 1% of the claim, which covers vendors' rounding.
bool closes(const Claim& claim);

}  // namespace peakbench::specs
