// The CPU's BLAS and LAPACK as a back end of the blas suite.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/blas/backend.h"
#include "cpu/topology.h"

namespace peakbench::cpu {

// The library gets a thread for each of `cpus`, and stays on them. Throws Unavailable.
std::shared_ptr<blas::Backend> open_blas(const std::optional<std::string>& path,
                                         const Topology& topology, const std::vector<int>& cpus);

}  // namespace peakbench::cpu
