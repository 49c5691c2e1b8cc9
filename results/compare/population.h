// The devices of many saved runs, grouped by kind, with only what a comparison needs of each.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

// Only devices that agree in all of this are pooled.
struct Kind {
  bool gpu = false;
  std::string name;
  std::optional<std::string> architecture;
  std::optional<std::string> pci_id;
  bool mig = false;
  std::optional<int> sockets;
  int units = 0;

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.required("gpu", self.gpu);
    key.optional("architecture", self.architecture);
    key.optional("pci_id", self.pci_id);
    key.required("mig", self.mig);
    key.optional("sockets", self.sockets);
    key.required("units", self.units);
  }
  auto operator<=>(const Kind&) const = default;
};

// Only rows that agree in all of this are pooled.
struct RowKey {
  std::string id;
  std::string scope;
  int units = 0;
  Regime regime{};
  Operands operands{};
  std::string unit;

  static void fields(auto& self, auto& key) {
    key.required("id", self.id);
    key.required("scope", self.scope);
    key.required("units", self.units);
    key.required("regime", self.regime);
    key.required("operands", self.operands);
    key.required("unit", self.unit);
  }
  auto operator<=>(const RowKey&) const = default;
};

// One device in one saved run.
struct Member {
  std::string file;
  std::string host;
  std::string device;
  std::optional<std::string> uuid;
  std::optional<std::string> time;
  std::optional<double> power_limit_w;
  std::optional<double> default_power_limit_w;
  bool partial = false;

  static void fields(auto& self, auto& key) {
    key.required("host", self.host);
    key.required("device", self.device);
    key.optional("uuid", self.uuid);
    key.required("file", self.file);
    key.optional("time", self.time);
    key.optional("power_limit_w", self.power_limit_w);
    key.optional("default_power_limit_w", self.default_power_limit_w);
    key.required("partial", self.partial);
  }
};

// A fleet has one of these for every row of every device, so a missing figure is just zero.
struct Reading {
  std::size_t member = 0;
  Status status{};
  double rate = 0;
  double clock_hz = 0;
  double per_cycle = 0;
  double spread = 0;
};

// One row across a group. Skipped rows leave no reading.
struct Series {
  RowKey key;
  std::vector<Reading> readings;
  std::map<std::size_t, std::string> failures;  // the reason, by member
};

struct Group {
  Kind kind;
  std::vector<Member> members;
  std::vector<Series> series;  // in the order in which rows first appear
};

class Population {
 public:
  void add(const Run& run, const std::string& file);

  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] int runs() const { return runs_; }

  std::vector<std::string> damaged;  // a message for each file that cannot be used

 private:
  struct Index {
    std::size_t group = 0;
    std::map<RowKey, std::size_t> series;
  };

  std::vector<Group> groups_;
  std::map<Kind, Index> indexes_;
  int runs_ = 0;
};

}  // namespace peakbench::results
