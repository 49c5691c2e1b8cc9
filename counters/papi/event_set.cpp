#include "counters/papi/event_set.h"

#include <fmt/format.h>
#include <papi.h>

#include <array>
#include <optional>
#include <utility>

#include "core/errors.h"
#include "core/os/library.h"

namespace peakbench::counters::papi {
namespace {

// Each release has a file name of its own, and starts only when asked for by number. The calls
// made here are alike in all of them. Later ones know more CPUs, so they come first.
constexpr auto releases = std::to_array<std::pair<int, int>>(
    {{7, 3},
     {7, 2},
     {PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION)},
     {7, 1},
     {7, 0},
     {6, 0}});

struct Papi {
  Library library;
  std::string version;
};

#define PAPI_FUNCTION(papi, symbol) (papi).library.function<decltype(symbol)>(#symbol)

Papi start() {
  for (const auto& [major, minor] : releases) {
    const std::string number = fmt::format("{}.{}", major, minor);
    std::optional<Papi> papi;
    try {
      papi = Papi{Library{"libpapi.so." + number}, number};
    } catch (const Unavailable&) {
      continue;
    }
    const int result =
        PAPI_FUNCTION(*papi, PAPI_library_init)(PAPI_VERSION_NUMBER(major, minor, 0, 0));
    if (result < 0) {
      throw Unavailable(fmt::format("PAPI {} did not start (error {})", number, result));
    }
    return *papi;
  }
  throw Unavailable(
      "libpapi was not found. Install PAPI 6 or later (libpapi-dev, or conda-forge's papi), or add "
      "its folder to LD_LIBRARY_PATH");
}

const Papi& papi() {
  static const Papi started = start();
  return started;
}

void require(int result) {
  if (result == PAPI_OK) return;
  const char* text = PAPI_FUNCTION(papi(), PAPI_strerror)(result);
  throw Unavailable(fmt::format(
      "PAPI could not use the counters ({}). If another profiler, such as perf or VTune, holds "
      "them, stop it",
      text ? text : "unknown error"));
}

}  // namespace

std::string version() { return papi().version; }

EventSet::EventSet() { require(PAPI_FUNCTION(papi(), PAPI_create_eventset)(&handle_)); }

// Both options reach the kernel when an event is added, so they come first. PAPI's own examples
// also stop the process with ptrace, which perf events do not need.
EventSet::EventSet(pid_t process) : EventSet() {
  constexpr int cpu_component = 0;
  require(PAPI_FUNCTION(papi(), PAPI_assign_eventset_component)(handle_, cpu_component));
  PAPI_option_t option{};
  option.inherit = {.eventset = handle_, .inherit = PAPI_INHERIT_ALL};
  require(PAPI_FUNCTION(papi(), PAPI_set_opt)(PAPI_INHERIT, &option));
  require(PAPI_FUNCTION(papi(), PAPI_attach)(handle_, process));
}

// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has already started PAPI.
EventSet::~EventSet() {
  PAPI_FUNCTION(papi(), PAPI_stop)(handle_, nullptr);  // still running if the body threw
  PAPI_FUNCTION(papi(), PAPI_cleanup_eventset)(handle_);
  PAPI_FUNCTION(papi(), PAPI_destroy_eventset)(&handle_);
}

bool EventSet::add(const std::string& event) {
  if (PAPI_FUNCTION(papi(), PAPI_add_named_event)(handle_, event.c_str()) != PAPI_OK) return false;
  ++size_;
  return true;
}

void EventSet::start() const { require(PAPI_FUNCTION(papi(), PAPI_start)(handle_)); }

std::vector<long long> EventSet::stop() const {
  std::vector<long long> values(size_);
  require(PAPI_FUNCTION(papi(), PAPI_stop)(handle_, values.data()));
  return values;
}

std::vector<long long> EventSet::count(const std::function<void()>& body) const {
  start();
  body();
  return stop();
}

}  // namespace peakbench::counters::papi
