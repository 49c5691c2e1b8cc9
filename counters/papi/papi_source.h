// A CPU's hardware counters as a source.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <variant>

#include "counters/papi/flop_counter.h"
#include "counters/source.h"

namespace peakbench::counters::papi {

class PapiSource : public Source {
 public:
  // `choose` is called at a type's first row. Its kernel has by then bound the thread to a core,
  // which matters where the kinds of core have different events.
  explicit PapiSource(std::function<FlopCounter(Type)> choose) : choose_(std::move(choose)) {}

  [[nodiscard]] std::string_view name() const override { return "papi"; }
  [[nodiscard]] double tolerance() const override { return hardware_tolerance; }
  std::vector<Count> count(const Benchmark& benchmark, Kernel& kernel) override;

 private:
  const FlopCounter& counter_for(Type type);

  std::function<FlopCounter(Type)> choose_;
  std::map<Type, std::variant<FlopCounter, std::string>> chosen_;  // or why there is none
};

}  // namespace peakbench::counters::papi
