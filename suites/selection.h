// Which rows a command asks for.
#pragma once

#include <string>
#include <vector>

#include "core/device.h"
#include "core/kernel.h"
#include "suites/blas/rows.h"
#include "suites/devices.h"

namespace peakbench::suites {

struct Selection {
  std::vector<Suite> suites{Suite::peak, Suite::memory};
  bool all = false;                  // every row of those suites, not only the ceilings
  std::vector<std::string> filters;  // globs over the ids of every suite's rows
  blas::Request libraries;

  [[nodiscard]] bool includes(const Benchmark& benchmark) const;
  [[nodiscard]] View view() const { return all || !filters.empty() ? View::rows : View::ceilings; }
};

struct DevicePlan {
  Device* device = nullptr;
  std::vector<Benchmark> benchmarks;
};

// The rows of each device that has any. Throws BadInput if a filter matches no row.
std::vector<DevicePlan> select(const Machine& machine, const Selection& selection);

}  // namespace peakbench::suites
