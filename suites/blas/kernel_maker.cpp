#include "suites/blas/kernel_maker.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "core/units.h"
#include "specs/blas_calls.h"
#include "suites/blas/routine_kernel.h"
#include "suites/blas/search.h"
#include "suites/blas/shapes.h"

namespace peakbench::blas {

KernelMaker::KernelMaker(std::shared_ptr<Backend> backend, std::optional<Size> size,
                         const DeviceRecord& device)
    : bench_(std::move(backend)), size_(size), units_(device.units), gpu_(device.is_gpu()) {}

LibraryUse KernelMaker::library_for(const Entry& entry) const {
  Backend& backend = bench_.backend();
  const Identity identity = entry.factors() ? backend.solver_identity(!entry.is("nopivot"))
                                            : backend.identity(entry.type);
  return {.name = identity.name, .threads = identity.threads};
}

void KernelMaker::require_room(const Entry& entry, const std::string& device) {
  if (!size_) return;
  const double needed = bench_.bytes_needed(task_of(entry));
  const double available = bench_.bytes_available();
  if (needed <= available) return;
  throw BadInput(fmt::format(
      "--size is too large: {} needs {} of memory, and {} can spare {}. Give a smaller size.",
      specs::call_words(task_of(entry).call), format_bytes(needed), device,
      format_bytes(available)));
}

std::unique_ptr<Kernel> KernelMaker::make_kernel(const Entry& entry) {
  Task task = task_of(entry);
  if (entry.is_reference()) task = fastest_gemm(bench_, size_ ? std::vector{task} : shapes(task));
  const Trial trial = entry.is("recast") ? Trial::recast : Trial::library;
  return make_routine_kernel(bench_, task, entry.is("zeros") ? Trial::zeros : trial);
}

// A GPU is fastest on products that end before its power limit acts, except in FP64, whose
// kernels gain more from size.
std::vector<Task> KernelMaker::shapes(const Task& cube) const {
  const Type type = *cube.call.type;
  const Index order = gpu_ && type != Type::fp64 ? cube.call.m / 2 : cube.call.m;
  std::vector<Task> all = gemm_shapes(type, order, units_);
  if (gpu_) all.append_range(deep_shapes(type, order, units_));
  return all;
}

// On a multiple of 64 for each SM, the tiles of every product in a recasting fill whole waves.
Index KernelMaker::evenly_tiled(Index order) const {
  const Index even = order - order % (64L * units_);
  return gpu_ && 4 * even >= 3 * order ? even : order;
}

Size KernelMaker::size_of(const Entry& entry) {
  if (size_) return *size_;
  if (!orders_.contains(entry.type)) orders_.emplace(entry.type, find_order(bench_, entry.type));
  Index order = orders_.at(entry.type);
  // LU does a third of gemm's operations, and needs a larger matrix to hide its panels.
  if (entry.factors()) order += order / 2;
  if (!entry.factors() && !entry.is_reference()) order = evenly_tiled(order);
  if (entry.is("zeros")) order /= 2;
  const Index eighth = gpu_ && order >= 1024 ? order / 1024 * 128 : order / 8;
  const Index other = entry.is("rect") ? eighth : order;
  return {order, other, other};
}

Task KernelMaker::task_of(const Entry& entry) {
  const auto [m, n, k] = size_of(entry);
  Task task = make_task(entry.routine, entry.type, m, n, k);
  task.pivoting = !entry.is("nopivot");
  return task;
}

}  // namespace peakbench::blas
