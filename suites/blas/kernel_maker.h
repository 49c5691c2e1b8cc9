// Sizes the rows of one device, and makes their kernels on the memory that they share.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/device_record.h"
#include "core/kernel.h"
#include "suites/blas/problem.h"
#include "suites/blas/size.h"

namespace peakbench::blas {

// A row of the suite, by the parts of its id.
struct Entry {
  specs::Routine routine{};
  Type type{};
  std::string variant;

  [[nodiscard]] bool is(std::string_view word) const { return variant.contains(word); }
  [[nodiscard]] bool factors() const {
    return routine == specs::Routine::getrf || routine == specs::Routine::hpl;
  }
  [[nodiscard]] bool is_reference() const {
    return routine == specs::Routine::gemm && variant.empty();
  }
};

class KernelMaker {
 public:
  KernelMaker(std::shared_ptr<Backend> backend, std::optional<Size> size,
              const DeviceRecord& device);

  // Throws Unavailable if the library lacks the routine.
  [[nodiscard]] LibraryUse library_for(const Entry& entry) const;

  // Throws BadInput if the size that the user gave does not fit.
  void require_room(const Entry& entry, const std::string& device);

  std::unique_ptr<Kernel> make_kernel(const Entry& entry);

 private:
  [[nodiscard]] std::vector<Task> shapes(const Task& cube) const;
  [[nodiscard]] Index evenly_tiled(Index order) const;
  Size size_of(const Entry& entry);
  Task task_of(const Entry& entry);

  Workbench bench_;
  std::optional<Size> size_;
  int units_;
  bool gpu_;
  std::map<Type, Index> orders_;
};

}  // namespace peakbench::blas
