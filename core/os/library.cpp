#include "core/os/library.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/errors.h"

namespace peakbench {

Library::Library(std::initializer_list<std::string> candidates) {
  std::string first_error;
  for (const std::string& candidate : candidates) {
    name_ = candidate;
    handle_ = dlopen(candidate.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (first_error.empty()) first_error = dlerror();
  }
  throw Unavailable(first_error);
}

void* Library::address(const char* symbol) const {
  void* found = dlsym(handle_, symbol);
  if (found == nullptr) throw Unavailable(fmt::format("{} has no function {}", name_, symbol));
  return found;
}

}  // namespace peakbench
