#include "core/os/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace peakbench {
namespace {

std::atomic<bool>& requested() {
  static constinit std::atomic<bool> flag = false;
  return flag;
}

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { requested() = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // Under nohup a hang-up is ignored, and stays so.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() { return requested(); }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

}  // namespace peakbench
