#include "suites/together.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <latch>
#include <memory>
#include <utility>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/row_id.h"
#include "core/text.h"

namespace peakbench::suites {
namespace {

// Below this share of the time, a card draws too little power to stand for a full load.
constexpr double least_busy_share = 0.9;

// Adds up the time that the device itself works.
class MeteredKernel : public Kernel {
 public:
  MeteredKernel(std::unique_ptr<Kernel> kernel, double& busy_seconds)
      : kernel_(std::move(kernel)), busy_seconds_(busy_seconds) {}

  void check() override { kernel_->check(); }
  void execute(std::uint64_t trips) override { kernel_->execute(trips); }
  void describe(Row& row) const override { kernel_->describe(row); }
  Sample run(std::uint64_t trips) override {
    Sample sample = kernel_->run(trips);
    busy_seconds_ += sample.seconds;
    return sample;
  }

 private:
  std::unique_ptr<Kernel> kernel_;
  double& busy_seconds_;
};

// A member that fails before the start must not keep the others waiting.
class Arrival {
 public:
  explicit Arrival(std::latch& start) : start_(&start) {}
  Arrival(const Arrival&) = delete;
  Arrival(Arrival&&) = delete;
  Arrival& operator=(const Arrival&) = delete;
  Arrival& operator=(Arrival&&) = delete;
  ~Arrival() {
    if (start_ != nullptr) start_->count_down();
  }

  void wait() { std::exchange(start_, nullptr)->arrive_and_wait(); }

 private:
  std::latch* start_;
};

Row bear_load(const SharedLoad::Member& member, std::latch& start) {
  Arrival arrival(start);
  double busy_seconds = 0;
  Job job = member.job;
  job.benchmark.make = [&](Operands operands) {
    member.device->yield_while_waiting();
    return std::make_unique<MeteredKernel>(member.job.benchmark.make(operands), busy_seconds);
  };
  Row row = measure_job(*member.device, job, [&] {
    arrival.wait();
    busy_seconds = 0;
  });
  if (row.status == Status::ok && busy_seconds < least_busy_share * row.sustained->seconds) {
    row.status = Status::disturbed;
    row.reason =
        "the host left the GPU idle between launches; give this process a CPU for each GPU";
  }
  return row;
}

std::vector<Row> bear_loads(const SharedLoad& load) {
  std::latch start(std::ssize(load.members));
  std::vector<std::future<Row>> running;
  running.reserve(load.members.size());
  try {
    for (const SharedLoad::Member& member : load.members) {
      running.push_back(
          std::async(std::launch::async, bear_load, std::cref(member), std::ref(start)));
    }
  } catch (const std::system_error&) {
    start.count_down(std::ssize(load.members) - std::ssize(running));
    throw;
  }
  std::vector<Row> rows;
  rows.reserve(running.size());
  for (std::future<Row>& row : running) rows.push_back(row.get());
  return rows;
}

void add_to_total(Total& total, const Row& row) {
  const std::optional<double> power_w = row.sustained->sensors.power_w;
  if (!total.rate) total.power_w = 0;
  total.power_w =
      total.power_w && power_w ? std::optional(*total.power_w + *power_w) : std::nullopt;
  total.rate = total.rate.value_or(0) + *row.rate;
}

void record(const SharedLoad& load, std::vector<Row> rows, Run& run) {
  const auto loaded = std::ranges::count_if(rows, [](const Row& row) { return row.rate > 0; });
  Total total{.name = load.name,
              .scope = fmt::format("together{}", loaded),
              .status = Status::ok,
              .unit = rows.front().unit};
  std::vector<std::string> troubles;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    const std::string id = load.members[i].device->describe().id;
    row.scope = total.scope;
    total.shares.push_back({id, row.id});
    if (row.rate) add_to_total(total, row);
    if (row.status != Status::ok) {
      troubles.push_back(id + (row.rate ? " was disturbed" : " did not bear the load"));
    }
    std::ranges::find(run.devices, id, &DeviceRecord::id)->rows.push_back(row);
  }
  if (!troubles.empty()) {
    total.status = total.rate ? Status::disturbed : std::ranges::max(rows, {}, &Row::status).status;
    total.reason = listed(troubles);
  }
  run.totals.push_back(std::move(total));
}

}  // namespace

std::vector<SharedLoad> share_loads(const std::vector<DevicePlan>& plans,
                                    const Selection& selection, const Conditions& conditions,
                                    std::vector<DeviceJobs>& work) {
  std::vector<SharedLoad> loads;
  for (const DevicePlan& plan : plans) {
    if (!plan.device->describe().is_gpu()) continue;
    if (conditions.sustain_seconds) {
      *std::ranges::find(work, plan.device, &DeviceJobs::device) =
          schedule(plan, selection, {conditions.operands});
    }
    const double seconds =
        conditions.sustain_seconds.value_or(plan.device->default_sustain_seconds());
    for (const Job& job : schedule(plan, selection, {conditions.operands, seconds}).jobs) {
      if (!job.sustain_seconds) continue;
      const RowId id(job.benchmark.row.id);
      const bool ceiling = id.role() == Role::vector || id.role() == Role::matrix;
      const std::string name =
          ceiling && selection.filters.empty() ? id.label() : job.benchmark.row.id;
      auto load = std::ranges::find(loads, name, &SharedLoad::name);
      if (load == loads.end()) load = loads.insert(load, {name});
      load->members.push_back({plan.device, job});
    }
  }
  if (loads.empty()) {
    throw Unavailable(
        "--together needs a GPU, and a row that it can run. `peakbench list` shows both.");
  }
  return loads;
}

void measure_together(const std::vector<SharedLoad>& loads, const Progress& progress, Run& run) {
  try {
    for (std::size_t done = 0; done < loads.size() && !run.partial; ++done) {
      const SharedLoad& load = loads[done];
      if (progress) {
        progress(fmt::format("{} on {} at once", load.name, counted(load.members.size(), "GPU")),
                 done, loads.size());
      }
      record(load, bear_loads(load), run);
    }
  } catch (const Interrupted&) {
    run.partial = true;
  }
}

}  // namespace peakbench::suites
