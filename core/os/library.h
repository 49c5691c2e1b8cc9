// The one loader of libraries that are opened at run time.
#pragma once

#include <initializer_list>
#include <string>

namespace peakbench {

// A library stays loaded until the process ends: drivers keep threads and exit handlers in theirs.
class Library {
 public:
  // Opens the first of the names or paths that loads. Throws Unavailable.
  explicit Library(std::initializer_list<std::string> candidates);

  // Throws Unavailable.
  template <class Function>
  [[nodiscard]] Function* function(const char* symbol) const {
    return reinterpret_cast<Function*>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const char* symbol) const;

  std::string name_;
  void* handle_ = nullptr;
};

}  // namespace peakbench
