// One device of a saved run: its identity, its state and its rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/claim.h"
#include "core/names.h"
#include "core/operation.h"
#include "core/row.h"

namespace peakbench {

enum class RoofKind : std::uint8_t { vector, matrix, no_fma };
constexpr auto names(RoofKind /*tag*/) { return std::array{"vector", "matrix", "no-fma"}; }

// A user's kernel, as they gave it, and the two roofs to hold it against.
struct Point {
  std::string name;
  double flops = 0;
  double bytes = 0;
  double seconds = 0;
  Type type{};
  RoofKind roof = RoofKind::vector;
  std::string level = "dram";  // where its bytes were counted

  // Within these bounds, its rate and its intensity are finite and above zero.
  [[nodiscard]] bool plausible() const {
    return std::min({flops, bytes, seconds}) >= 1e-12 && std::max({flops, bytes, seconds}) <= 1e30;
  }

  static void fields(auto& self, auto& key) {
    key.required("name", self.name);
    key.required("flops", self.flops);
    key.required("bytes", self.bytes);
    key.required("seconds", self.seconds);
    key.required("type", self.type);
    key.optional("roof", self.roof);
    key.optional("level", self.level);
  }
  bool operator==(const Point&) const = default;
};

struct DeviceRecord {
  std::string id;  // cpu, gpu0, gpu1, ...
  std::string name;
  int units = 0;                            // the cores or SMs that this run could use
  std::optional<int> units_present;         // CPU: the cores that the machine shows
  std::optional<int> sockets;               // CPU
  std::optional<bool> virtualized;          // CPU: a hypervisor announces itself
  std::optional<std::string> architecture;  // "Zen 5", or a compute capability such as "9.0"
  std::optional<std::string> uuid;
  std::optional<std::string> pci_id;  // vendor and device, such as "10DE:2330"
  std::optional<std::string> pci_address;
  std::optional<std::string> driver;
  std::optional<std::string> vbios;
  std::optional<double> power_limit_w;  // the enforced one
  std::optional<double> default_power_limit_w;
  std::optional<double> max_clock_hz;  // the driver's word
  std::optional<double> memory_bytes;
  std::optional<bool> ecc;
  std::optional<bool> mig;
  std::vector<std::string> notes;  // sentences that the table prints under the device
  std::vector<Row> rows;
  std::vector<Point> points;
  std::optional<std::string> part;  // its key among the claims, such as h100-sxm
  std::vector<Claim> claims;

  [[nodiscard]] bool is_gpu() const { return id.starts_with("gpu"); }

  static void fields(auto& self, auto& key) {
    key.required("id", self.id);
    key.required("name", self.name);
    key.required("units", self.units);
    key.optional("units_present", self.units_present);
    key.optional("sockets", self.sockets);
    key.optional("virtualized", self.virtualized);
    key.optional("architecture", self.architecture);
    key.optional("uuid", self.uuid);
    key.optional("pci_id", self.pci_id);
    key.optional("pci_address", self.pci_address);
    key.optional("driver", self.driver);
    key.optional("vbios", self.vbios);
    key.optional("power_limit_w", self.power_limit_w);
    key.optional("default_power_limit_w", self.default_power_limit_w);
    key.optional("max_clock_hz", self.max_clock_hz);
    key.optional("memory_bytes", self.memory_bytes);
    key.optional("ecc", self.ecc);
    key.optional("mig", self.mig);
    key.optional("notes", self.notes);
    key.required("rows", self.rows);
    key.optional("points", self.points);
    key.optional("part", self.part);
    key.optional("claims", self.claims);
  }
  bool operator==(const DeviceRecord&) const = default;
};

}  // namespace peakbench
