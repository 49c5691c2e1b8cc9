// C++ names as people write them.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string>

namespace peakbench {

// Of a symbol or a type. Anything else comes back as it is.
inline std::string demangled(const std::string& mangled) {
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : mangled;
}

}  // namespace peakbench
