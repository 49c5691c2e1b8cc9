#include "cpu/blas/library.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/os/stopwatch.h"
#include "core/text.h"

namespace peakbench::cpu {
namespace {

constexpr double long_call_seconds = 0.5;
constexpr double telling_flops = 1e8;  // a smaller call says little about a library's rate
constexpr double slowest_library_rate = 5e8;

template <class Function = void()>
Function* find_in(const Library& library, const std::string& symbol) {
  try {
    return library.function<Function>(symbol.c_str());
  } catch (const Unavailable&) {
    return nullptr;
  }
}

std::filesystem::path file_of(void (*function)()) {
  Dl_info info{};
  dladdr(reinterpret_cast<void*>(function), &info);
  return std::filesystem::weakly_canonical(info.dli_fname);
}

Library open(const std::optional<std::string>& path) {
  if (path)
    return Library(
        {std::filesystem::exists(*path) ? std::filesystem::absolute(*path).string() : *path});
  try {
    return Library(
        {"libblas.so.3", "libopenblas.so.0", "libflexiblas.so.3", "libmkl_rt.so", "libblis.so.4"});
  } catch (const Unavailable&) {
    throw Unavailable("no BLAS found (libblas.so.3). Install OpenBLAS, or name one with --blas");
  }
}

// The threads are set, whatever the environment says, to the cores that the ceiling was measured
// on.
blas::Identity configure(const Library& library, int threads) {
  const std::string file = file_of(library.function<void()>("dgemm_"));
  if (auto* config = find_in<const char*()>(library, "openblas_get_config")) {
    library.function<void(int)>("openblas_set_num_threads")(threads);
    const std::vector<std::string> words = split(config(), " ");
    return {
        fmt::format(
            "OpenBLAS {} with its {} kernels{}", words.size() > 1 ? words[1] : "",
            library.function<const char*()>("openblas_get_corename")(),
            std::getenv("OPENBLAS_CORETYPE") != nullptr ? ", as OPENBLAS_CORETYPE demands" : ""),
        library.function<int()>("openblas_get_num_threads")()};
  }
  if (auto* version = find_in<void(char*, int)>(library, "MKL_Get_Version_String")) {
    library.function<void(int)>("MKL_Set_Num_Threads")(threads);
    std::array<char, 200> text{};
    version(text.data(), static_cast<int>(text.size()) - 1);
    return {std::string(trimmed(text.data())), library.function<int()>("MKL_Get_Max_Threads")()};
  }
  if (auto* version = find_in<const char*()>(library, "bli_info_get_version_str")) {
    library.function<void(std::int64_t)>("bli_thread_set_num_threads")(threads);
    const bool threaded = library.function<int()>("bli_info_get_enable_threading")() != 0;
    return {fmt::format("BLIS {}", version()), threaded ? threads : 1};
  }
  return {file};
}

// The system's LAPACK may bring a BLAS of its own, whose speed is not the one asked for.
void (*find_in_lapack(const Library& blas, const std::string& symbol))() {
  auto* const gemm = blas.function<void()>("dgemm_");
  const std::filesystem::path folder = file_of(gemm).parent_path();
  const std::filesystem::path name = "liblapack.so.3";
  for (const std::filesystem::path& path : {folder / name, folder / "../lapack" / name, name}) {
    try {
      const Library lapack({path});
      if (find_in(lapack, "dgemm_") == gemm) return find_in(lapack, symbol);
    } catch (const Unavailable&) {
      continue;
    }
  }
  throw Unavailable("no LAPACK that uses this BLAS was found (liblapack.so.3)");
}

// Products of narrower types are OpenBLAS's and MKL's own additions.
std::vector<std::string> symbols_of(std::string_view routine, Type type) {
  if (type == Type::bf16) return {"sbgemm_", "gemm_bf16bf16f32_"};
  if (type == Type::fp16) return {"shgemm_", "gemm_f16f16f32_"};
  if (type != Type::fp64 && type != Type::fp32) return {};
  return {fmt::format("{}{}_", type == Type::fp64 ? 'd' : 's', routine)};
}

// Nothing stops a library in mid-call. So after Ctrl-C the call is left running on its thread, and
// the process ends without the library's exit handlers, which would wait for it.
void run_until_interrupted(std::function<void()> call) {
  std::packaged_task<void()> task(std::move(call));
  const std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  while (done.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (!interrupted()) continue;
    on_exit([](int status, void* /*context*/) { _exit(status); }, nullptr);
    throw Interrupted();
  }
}

}  // namespace

BlasLibrary::BlasLibrary(const std::optional<std::string>& path, int threads)
    : blas_(open(path)), identity_(configure(blas_, threads)) {}

blas::Identity BlasLibrary::identity(std::string_view routine, Type type) {
  find(routine, type);
  return identity_;
}

BlasLibrary::Entry& BlasLibrary::find(std::string_view routine, Type type) {
  Entry& entry = entries_[{routine, type}];
  if (entry.function != nullptr) return entry;
  for (const std::string& symbol : symbols_of(routine, type)) {
    entry.function = find_in(blas_, symbol);
    if (entry.function == nullptr && routine.starts_with("getr")) {
      entry.function = find_in_lapack(blas_, symbol);
    }
    if (entry.function != nullptr) return entry;
  }
  throw Unavailable(
      fmt::format("this BLAS has no {} of that type that peakbench can call", routine));
}

void BlasLibrary::run(Entry& entry, double flops, std::function<void()> call) {
  throw_if_interrupted();
  if (flops < telling_flops) {
    call();
    return;
  }
  const Stopwatch stopwatch;
  if (flops < long_call_seconds * entry.slowest_rate.value_or(slowest_library_rate)) {
    call();
  } else {
    run_until_interrupted(std::move(call));
  }
  const double rate = flops / stopwatch.seconds();
  entry.slowest_rate = std::min(rate, entry.slowest_rate.value_or(rate));
}

}  // namespace peakbench::cpu
