#include "cpu/thread_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <tuple>

#include "core/errors.h"
#include "core/text.h"

namespace peakbench::cpu {
namespace {

constexpr std::array kind_names{
    std::pair{CoreKind::performance, "p-core"}, std::pair{CoreKind::medium, "m-core"},
    std::pair{CoreKind::efficiency, "e-core"}, std::pair{CoreKind::low_power, "lp-core"}};

std::vector<Core> usable_cores(std::vector<Core> cores, const std::set<int>& allowed) {
  for (Core& core : cores)
    std::erase_if(core.cpus, [&](int cpu) { return !allowed.contains(cpu); });
  std::erase_if(cores, [](const Core& core) { return core.cpus.empty(); });
  std::ranges::stable_sort(cores, {},
                           [](const Core& core) { return std::tuple(core.kind, -core.rank); });
  return cores;
}

std::vector<Core> those(std::vector<Core> cores, const std::function<bool(const Core&)>& wanted) {
  std::erase_if(cores, std::not_fn(wanted));
  return cores;
}

Scope one_thread_each(std::string name, const std::vector<Core>& cores) {
  Scope scope{.name = std::move(name), .cores = static_cast<int>(cores.size())};
  for (const Core& core : cores) scope.cpus.push_back(core.cpus.front());
  // The cores are in order of kind.
  scope.kind = cores.front().kind == cores.back().kind ? cores.front().kind : CoreKind::mixed;
  return scope;
}

Scope one_core(std::string name, const std::vector<Core>& like_cores) {
  Scope scope = one_thread_each(std::move(name), like_cores);
  scope.spare_cpus.assign(scope.cpus.begin() + 1, scope.cpus.end());
  scope.cpus.resize(1);
  scope.cores = 1;
  return scope;
}

int parse_cpu(std::string_view word, std::string_view list, int least = 0) {
  word = trimmed(word);
  int cpu = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), cpu);
  if (error != std::errc{} || end != word.data() + word.size() || cpu < least) {
    throw BadInput(
        fmt::format("--cpus: '{}' is not a list of CPUs such as 0-3,8.", shortened(list)));
  }
  return cpu;
}

}  // namespace

std::vector<Scope> plan_threads(const std::vector<Core>& cores, const std::set<int>& allowed,
                                std::optional<double> quota) {
  const std::vector<Core> usable = usable_cores(cores, allowed);
  if (usable.empty()) throw Unavailable("hwloc shows none of the CPUs that this process may use.");
  const std::size_t max_threads =
      quota ? std::max<std::size_t>(1, static_cast<std::size_t>(*quota)) : allowed.size();
  std::vector<Core> used = usable;
  used.resize(std::min(used.size(), max_threads));

  const auto of_kind = [](CoreKind kind) {
    return [kind](const Core& core) { return core.kind == kind; };
  };
  const Scope all = one_thread_each("all", used);
  std::vector<Scope> scopes{one_core("core", those(usable, of_kind(usable[0].kind))), all};
  for (const auto& [kind, name] : kind_names) {
    const std::vector<Core> like = those(used, of_kind(kind));
    if (like.empty() || all.kind != CoreKind::mixed) continue;
    if (kind != usable[0].kind) scopes.push_back(one_core(name, like));
    scopes.push_back(one_thread_each(fmt::format("{}s", name), like));
  }

  std::set<int> sockets;
  for (const Core& core : used) sockets.insert(core.socket);
  for (const int socket : sockets.size() > 1 ? sockets : std::set<int>{}) {
    scopes.push_back(
        one_thread_each(fmt::format("socket{}", socket),
                        those(used, [=](const Core& core) { return core.socket == socket; })));
  }

  Scope smt = one_thread_each("smt", used);
  for (const Core& core : used)
    smt.cpus.insert(smt.cpus.end(), core.cpus.begin() + 1, core.cpus.end());
  if (smt.cpus.size() > used.size() && smt.cpus.size() <= max_threads) scopes.push_back(smt);
  return scopes;
}

std::set<int> parse_cpu_list(std::string_view text, const std::set<int>& allowed) {
  std::set<int> cpus;
  for (std::size_t start = 0; start <= text.size();) {
    std::string_view item = text.substr(start, text.find(',', start) - start);
    start += item.size() + 1;
    int stride = 1;
    if (const std::size_t colon = item.find(':'); colon != std::string_view::npos) {
      stride = parse_cpu(item.substr(colon + 1), text, 1);
      item = item.substr(0, colon);
    }
    const std::size_t dash = item.find('-');
    const int first = parse_cpu(item.substr(0, dash), text);
    const int last =
        dash == std::string_view::npos ? first : parse_cpu(item.substr(dash + 1), text);
    if (last < first) throw BadInput(fmt::format("--cpus: the range {} runs backwards.", item));
    for (int cpu = first;; cpu += stride) {
      if (!allowed.contains(cpu)) {
        throw BadInput(
            fmt::format("--cpus: CPU {} is not among those that this process may use ({}).", cpu,
                        format_cpu_list(allowed)));
      }
      cpus.insert(cpu);
      if (last - cpu < stride) break;
    }
  }
  return cpus;
}

std::string format_cpu_list(const std::set<int>& cpus) {
  const std::vector<int> list(cpus.begin(), cpus.end());
  std::vector<std::string> items;
  for (std::size_t first = 0, last = 0; first < list.size(); first = ++last) {
    const int stride = first + 1 < list.size() ? list[first + 1] - list[first] : 1;
    while (last + 1 < list.size() && list[last + 1] - list[last] == stride) ++last;
    if (stride > 1 && last < first + 3) last = first;
    std::string& item = items.emplace_back(std::to_string(list[first]));
    if (last > first) item += fmt::format("-{}", list[last]);
    if (last > first && stride > 1) item += fmt::format(":{}", stride);
  }
  return fmt::format("{}", fmt::join(items, ","));
}

}  // namespace peakbench::cpu
