#include "counters/callgrind/dump.h"

#include <cstdlib>
#include <string_view>
#include <unordered_map>

namespace peakbench::counters::callgrind {
namespace {

// A name is spelled out once, as "(7) name", and is "(7)" from then on.
class Names {
 public:
  const std::string& resolve(std::string_view line) {
    const std::string_view text = line.substr(line.find('=') + 1);
    const std::size_t space = text.find(' ');
    std::string& name = names_[std::string(text.substr(0, space))];
    if (space != std::string_view::npos) name = text.substr(space + 1);
    return name;
  }

 private:
  std::unordered_map<std::string, std::string> names_;
};

Executions executions_of(const std::string& line) {
  char* rest = nullptr;
  const std::uint64_t address = std::strtoull(line.c_str(), &rest, 16);
  return {address, std::strtoull(rest, nullptr, 10)};
}

}  // namespace

Trigger read_header(std::istream& dump) {
  Trigger trigger = Trigger::none;
  for (std::string line; std::getline(dump, line);) {
    if (line == "events: Ir") return trigger;
    if (line.starts_with("desc: Trigger: --dump-after")) {
      trigger = Trigger::fork;
    } else if (line.starts_with("desc: Trigger: --dump-before")) {
      trigger = Trigger::exec;
    } else if (line == "desc: Trigger: Program termination") {
      trigger = Trigger::exit;
    } else if (line.starts_with("desc: Trigger: ")) {
      trigger = Trigger::request;
    }
  }
  return Trigger::none;
}

bool read_blocks(std::istream& dump, const std::function<void(const Block&)>& visit) {
  Names objects;
  Names functions;
  Block block;
  std::uint64_t sum = 0;
  const auto finish_block = [&] {
    if (!block.instructions.empty()) visit(block);
    block.instructions.clear();
  };
  for (std::string line; std::getline(dump, line);) {
    if (line.starts_with("0x")) {
      sum += block.instructions.emplace_back(executions_of(line)).times;
    } else if (line.starts_with("calls=")) {
      std::getline(dump, line);  // the callee's work, which is listed under the callee too
    } else if (line.starts_with("ob=")) {
      finish_block();
      block.object = objects.resolve(line);
      if (block.object == "???") block.object.clear();
    } else if (line.starts_with("fn=")) {
      finish_block();
      block.function = functions.resolve(line);
    } else if (line.starts_with("cob=")) {
      objects.resolve(line);
    } else if (line.starts_with("cfn=")) {
      functions.resolve(line);
    } else if (line.starts_with("totals:")) {
      finish_block();
      return line == "totals: " + std::to_string(sum);
    }
  }
  finish_block();
  return false;
}

}  // namespace peakbench::counters::callgrind
