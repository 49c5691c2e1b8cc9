#include "cpu/thread_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <tuple>

#include "core/errors.h"

namespace peakbench::cpu {
namespace {

std::vector<Core> usable_cores(std::vector<Core> cores, const std::set<int>& allowed) {
  for (Core& core : cores)
    std::erase_if(core.cpus, [&](int cpu) { return !allowed.contains(cpu); });
  std::erase_if(cores, [](const Core& core) { return core.cpus.empty(); });
  std::ranges::stable_sort(cores, std::greater{}, [](const Core& core) {
    return std::tuple(!core.efficiency, core.rank);
  });
  return cores;
}

std::vector<Core> those(std::vector<Core> cores, const std::function<bool(const Core&)>& wanted) {
  std::erase_if(cores, std::not_fn(wanted));
  return cores;
}

Scope one_thread_each(std::string name, const std::vector<Core>& cores) {
  Scope scope{.name = std::move(name), .cores = static_cast<int>(cores.size())};
  for (const Core& core : cores) scope.cpus.push_back(core.cpus.front());
  const auto small = std::ranges::count_if(cores, &Core::efficiency);
  if (small > 0) scope.kind = small == scope.cores ? CoreKind::efficiency : CoreKind::mixed;
  return scope;
}

Scope one_core(std::string name, const std::vector<Core>& like_cores) {
  Scope scope = one_thread_each(std::move(name), like_cores);
  scope.spare_cpus.assign(scope.cpus.begin() + 1, scope.cpus.end());
  scope.cpus.resize(1);
  scope.cores = 1;
  return scope;
}

int parse_cpu(std::string_view word, std::string_view list) {
  while (word.starts_with(' ')) word.remove_prefix(1);
  while (word.ends_with(' ')) word.remove_suffix(1);
  int cpu = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), cpu);
  if (error != std::errc{} || end != word.data() + word.size() || cpu < 0) {
    throw BadInput(fmt::format("--cpus: '{}' is not a list of CPUs such as 0-3,8.", list));
  }
  return cpu;
}

}  // namespace

std::vector<Scope> plan_threads(const std::vector<Core>& cores, const std::set<int>& allowed,
                                std::optional<double> quota) {
  const std::vector<Core> usable = usable_cores(cores, allowed);
  const std::size_t max_threads =
      quota ? std::max<std::size_t>(1, static_cast<std::size_t>(*quota)) : allowed.size();
  std::vector<Core> used = usable;
  used.resize(std::min(used.size(), max_threads));

  const auto like_first = [&](const Core& core) { return core.efficiency == usable[0].efficiency; };
  const Scope all = one_thread_each("all", used);
  std::vector<Scope> scopes{one_core("core", those(usable, like_first)), all};
  if (all.kind == CoreKind::mixed) {
    const std::vector<Core> small = those(used, &Core::efficiency);
    scopes.push_back(one_thread_each("p-cores", those(used, like_first)));
    scopes.push_back(one_core("e-core", small));
    scopes.push_back(one_thread_each("e-cores", small));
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
    const std::string_view item = text.substr(start, text.find(',', start) - start);
    start += item.size() + 1;
    const std::size_t dash = item.find('-');
    const int first = parse_cpu(item.substr(0, dash), text);
    const int last =
        dash == std::string_view::npos ? first : parse_cpu(item.substr(dash + 1), text);
    if (last < first) throw BadInput(fmt::format("--cpus: the range {} runs backwards.", item));
    for (int cpu = first; cpu <= last; ++cpu) {
      if (!allowed.contains(cpu)) {
        throw BadInput(
            fmt::format("--cpus: CPU {} is not among those that this process may use ({}).", cpu,
                        format_cpu_list(allowed)));
      }
      cpus.insert(cpu);
    }
  }
  return cpus;
}

std::string format_cpu_list(const std::set<int>& cpus) {
  std::string text;
  for (const int cpu : cpus) {
    if (!cpus.contains(cpu - 1)) {
      text += fmt::format("{}{}", text.empty() ? "" : ",", cpu);
    } else if (!cpus.contains(cpu + 1)) {
      text += fmt::format("-{}", cpu);
    }
  }
  return text;
}

}  // namespace peakbench::cpu
