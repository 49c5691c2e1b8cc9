// The CPU's BLAS and LAPACK: finding them, naming them, and calling them as Fortran does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "core/blas/backend.h"
#include "core/os/library.h"

namespace peakbench::cpu {

// A scalar argument. Integers take 64 bits, of which a library with 32-bit ones reads the low half.
union Scalar {
  std::int64_t integer;
  double fp64;
  float fp32;
};

inline Scalar real(Type type, double value) {
  return type == Type::fp64 ? Scalar{.fp64 = value} : Scalar{.fp32 = static_cast<float>(value)};
}

class BlasLibrary {
 public:
  // The system's, if there is no path. The threads that it starts inherit the caller's binding.
  // Throws Unavailable.
  BlasLibrary(const std::optional<std::string>& path, int threads);

  // The library that has the routine, such as "gemm". Throws Unavailable if none does.
  [[nodiscard]] blas::Identity identity(std::string_view routine, Type type);

  // The threads that it started with.
  [[nodiscard]] int threads() const { return identity_.threads.value_or(1); }

  // Sets the threads of this caller's later calls, and perhaps of other callers' too.
  void use_threads(int count);

  // Passes each argument by address, and pointers as they are. `flops` tells whether the call may
  // take long enough to keep Ctrl-C waiting. Several threads may call at once. Throws Interrupted.
  template <class... Arguments>
  void call(std::string_view routine, Type type, double flops, Arguments... arguments) {
    Entry& entry = find(routine, type);
    // Fortran also takes the length of each string, of which no routine has more than four.
    using Length = std::size_t;
    auto* function =
        reinterpret_cast<void (*)(decltype(address(arguments))..., Length, Length, Length, Length)>(
            entry.function);
    run(entry, flops, [=]() mutable { function(address(arguments)..., 1, 1, 1, 1); });
  }

 private:
  struct Entry {
    void (*function)() = nullptr;
    std::optional<double> slowest_rate;
  };

  static void* address(std::byte* pointer) { return pointer; }
  static void* address(std::int64_t& integer) { return &integer; }
  static void* address(char& letter) { return &letter; }
  static void* address(Scalar& scalar) { return &scalar; }

  Entry& find(std::string_view routine, Type type);
  void run(Entry& entry, double flops, std::function<void()> call);

  Library blas_;
  std::function<void(int)> set_threads_;
  blas::Identity identity_;
  std::mutex mutex_;  // for the rest
  int threads_in_use_ = 1;
  std::map<std::tuple<std::string_view, Type, int>, Entry> entries_;  // also by threads in use
};

}  // namespace peakbench::cpu
