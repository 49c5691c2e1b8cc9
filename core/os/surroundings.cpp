#include "core/os/surroundings.h"

#include <unistd.h>

#include <string_view>

namespace peakbench {

Surroundings::Surroundings() {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    if (sign != std::string_view::npos) {
      environment.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
  }
  sigemptyset(&ignored_);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
      sigaddset(&ignored_, signal);
    }
  }
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked_);
  sched_getaffinity(0, sizeof(cpus_), cpus_.data());
}

std::set<int> Surroundings::cpus() const {
  std::set<int> allowed;
  for (int cpu = 0; cpu < std::ssize(cpus_) * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof(cpus_), cpus_.data())) allowed.insert(cpu);
  }
  return allowed;
}

void Surroundings::confine_to(const std::set<int>& cpus) {
  cpus_ = {};
  for (const int cpu : cpus) CPU_SET_S(cpu, sizeof(cpus_), cpus_.data());
}

void Surroundings::adopt() const {
  for (int signal = 1; signal < NSIG; ++signal) {
    std::signal(signal, sigismember(&ignored_, signal) == 1 ? SIG_IGN : SIG_DFL);
  }
  sched_setaffinity(0, sizeof(cpus_), cpus_.data());
  pthread_sigmask(SIG_SETMASK, &blocked_, nullptr);
}

}  // namespace peakbench
