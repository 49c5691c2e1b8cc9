#include "core/os/signal_guards.h"

#include <cstddef>

namespace peakbench {

SignalsHeld::SignalsHeld() {
  sigset_t held{};
  sigemptyset(&held);
  for (const int signal : stop_signals) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

SignalsEndWaits::SignalsEndWaits() {
  for (std::size_t index = 0; index < stop_signals.size(); ++index) {
    sigaction(stop_signals.at(index), nullptr, &before_.at(index));
    struct sigaction action = before_.at(index);
    action.sa_flags &= ~SA_RESTART;
    sigaction(stop_signals.at(index), &action, nullptr);
  }
}

SignalsEndWaits::~SignalsEndWaits() {
  for (std::size_t index = 0; index < stop_signals.size(); ++index) {
    sigaction(stop_signals.at(index), &before_.at(index), nullptr);
  }
}

}  // namespace peakbench
