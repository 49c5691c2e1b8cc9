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

std::function<void(int)> thread_setter(const Library& library) {
  if (auto* own = find_in<void(int)>(library, "openblas_set_num_threads")) {
    // Built on OpenMP, it follows the calling thread's setting there.
    return [own, openmp = find_in<void(int)>(library, "omp_set_num_threads")](int count) {
      own(count);
      if (openmp != nullptr) openmp(count);
    };
  }
  if (auto* own = find_in<void(int)>(library, "MKL_Set_Num_Threads")) return own;
  if (auto* own = find_in<void(std::int64_t)>(library, "bli_thread_set_num_threads")) return own;
  return [](int /*count*/) {};
}

blas::Identity identify(const Library& library, int threads) {
  const std::string file = file_of(library.function<void()>("dgemm_"));
  if (auto* config = find_in<const char*()>(library, "openblas_get_config")) {
    const std::vector<std::string> words = split(config(), " ");
    return {
        fmt::format(
            "OpenBLAS {} with its {} kernels{}", words.size() > 1 ? words[1] : "",
            library.function<const char*()>("openblas_get_corename")(),
            std::getenv("OPENBLAS_CORETYPE") != nullptr ? ", as OPENBLAS_CORETYPE demands" : ""),
        library.function<int()>("openblas_get_num_threads")()};
  }
  if (auto* version = find_in<void(char*, int)>(library, "MKL_Get_Version_String")) {
    std::array<char, 200> text{};
    version(text.data(), static_cast<int>(text.size()) - 1);
    return {std::string(trimmed(text.data())), library.function<int()>("MKL_Get_Max_Threads")()};
  }
  if (auto* version = find_in<const char*()>(library, "bli_info_get_version_str")) {
    const bool threaded = library.function<int()>("bli_info_get_enable_threading")() != 0;
    const int kernels = library.function<int()>("bli_arch_query_id")();
    return {fmt::format("BLIS {} with its {} kernels", version(),
                        library.function<const char*(int)>("bli_arch_string")(kernels)),
            threaded ? threads : 1};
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

// The threads are set, whatever the environment says, to the cores that the ceiling was measured
// on.
BlasLibrary::BlasLibrary(const std::optional<std::string>& path, int threads)
    : blas_(open(path)), set_threads_(thread_setter(blas_)) {
  use_threads(threads);
  identity_ = identify(blas_, threads);
}

void BlasLibrary::use_threads(int count) {
  const std::scoped_lock lock(mutex_);
  set_threads_(count);
  threads_in_use_ = count;
}

blas::Identity BlasLibrary::identity(std::string_view routine, Type type) {
  find(routine, type);
  return identity_;
}

BlasLibrary::Entry& BlasLibrary::find(std::string_view routine, Type type) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[{routine, type, threads_in_use_}];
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
  std::unique_lock lock(mutex_);
  const double expected_seconds = flops / entry.slowest_rate.value_or(slowest_library_rate);
  const int threads = threads_in_use_;
  lock.unlock();
  const Stopwatch stopwatch;
  if (expected_seconds < long_call_seconds) {
    call();
  } else {
    run_until_interrupted([set_threads = set_threads_, threads, call = std::move(call)] {
      set_threads(threads);
      call();
    });
  }
  const double rate = flops / stopwatch.seconds();
  lock.lock();
  entry.slowest_rate = std::min(rate, entry.slowest_rate.value_or(rate));
}

}  // namespace peakbench::cpu
