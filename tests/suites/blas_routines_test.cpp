// The recasting and the residual checks, on each back end.
#include <gmock/gmock.h>

#include "core/errors.h"
#include "suites/blas/recast.h"
#include "suites/blas/residual.h"
#include "suites/blas/search.h"
#include "suites/blas/shapes.h"
#include "suites/devices.h"

namespace peakbench::blas {
namespace {

using specs::Routine;

constexpr std::array level3{Routine::symm, Routine::syrk, Routine::syr2k, Routine::trmm,
                            Routine::trsm};

class Routines : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    try {
      machine_ = suites::open_devices({.names = {GetParam()}});
      bench_.emplace(machine_.devices.front()->open_blas(std::nullopt));
      std::ignore = bench_->backend().solver_identity(true);
    } catch (const Unavailable& error) {
      GTEST_SKIP() << error.what();
    }
  }

  suites::Machine machine_;
  std::optional<Workbench> bench_;
};

void expect_right_recastings(const Problem& problem) {
  const Routine routine = problem.task.call.routine;
  for (const Cut cut : {Cut::halves, Cut::columns, Cut::rows}) {
    const bool solves = routine == Routine::trsm;
    const std::vector<Variant> variants{{cut, 16, true},
                                        {cut, 32, true},
                                        {cut, 256, true},
                                        {cut, 32, false},
                                        {cut, 32, true, true},
                                        {cut, 16, false, false, 3},
                                        {cut, 32, solves, false, 2},
                                        {cut, 16, solves, false, 16}};
    for (const Variant& variant : variants) {
      const auto run = [&] {
        recast(problem.backend, routine, {problem.a, problem.b, problem.c}, variant,
               problem.scratch);
      };
      EXPECT_TRUE(check_method(problem, {"", run}).passes())
          << name(routine) << " of order " << problem.a.rows << ", " << variant.words();
    }
  }
}

TEST_P(Routines, EveryRecastingIsRightOnRaggedSizes) {
  for (const Routine routine : level3) {
    for (const Index order : {1, 15, 64, 115}) {
      expect_right_recastings(Problem(*bench_, make_task(routine, Type::fp64, order, 9, 9)));
    }
    expect_right_recastings(Problem(*bench_, make_task(routine, Type::fp32, 97, 1, 1)));
  }
}

TEST_P(Routines, OneWrongElementOrNoWorkFailsTheResidual) {
  std::vector<Routine> routines{Routine::gemm, Routine::getrf, Routine::hpl};
  routines.append_range(level3);
  for (const Routine routine : routines) {
    for (const Type type : {Type::fp64, Type::fp32}) {
      const Problem problem(*bench_, make_task(routine, type, 70, 33, 20));
      const Method right = problem.library_methods().front();
      const Matrix& other = routine == Routine::getrf ? problem.a : problem.b;
      const Matrix& result = problem.c.rows > 0 ? problem.c : other;
      const auto spoilt = [&] {
        right.run();
        problem.backend.fill({.scale = 0, .diagonal = 50}, result.block(69, 0, 1, 1));
      };
      EXPECT_TRUE(check_method(problem, right).passes()) << name(routine);
      EXPECT_FALSE(check_method(problem, {"", spoilt}).passes()) << name(routine);
      EXPECT_FALSE(check_method(problem, {"", [] {}}).passes()) << name(routine);
    }
  }
}

TEST_P(Routines, SyrkMustLeaveTheUpperTriangle) {
  const Problem problem(*bench_, make_task(Routine::syrk, Type::fp64, 40, 8, 8));
  const auto whole = [&] {
    problem.backend.gemm(1, problem.a, problem.a.transpose(), 1, problem.c);
  };
  EXPECT_FALSE(check_method(problem, {"", whole}).passes());
}

TEST_P(Routines, LuIsRightWithoutPivotingAndOnZeros) {
  for (const bool pivoting : {false, true}) {
    Task task = make_task(Routine::getrf, Type::fp64, 131, 0, 0);
    task.pivoting = pivoting;
    Problem problem(*bench_, task);
    problem.load(pivoting);
    EXPECT_TRUE(check_method(problem, problem.library_methods().front()).passes());
  }
}

TEST_P(Routines, SharedWorkIsDoneOnceAndItsErrorsArrive) {
  Backend& backend = bench_->backend();
  EXPECT_THROW(backend.share(50, [](Index /*piece*/) { throw Unavailable("none"); }), Unavailable);
  std::vector<int> calls(50);
  backend.share(50, [&](Index piece) { ++calls.at(piece); });
  EXPECT_THAT(calls, testing::Each(1));
}

TEST_P(Routines, TheSearchFindsARightRecastingOfAnyShape) {
  for (const Routine routine : level3) {
    for (const auto& [order, other] : {std::pair{1, 1}, {3, 700}, {301, 2}}) {
      const Problem problem(*bench_, make_task(routine, Type::fp32, order, other, other));
      const Method method = fastest_recasting(problem);
      EXPECT_TRUE(check_method(problem, method).passes()) << name(routine) << ", " << method.name;
    }
  }
}

TEST(GemmShapes, DeepOnesFillWholeWavesAndAreNoMoreWorkThanTheCube) {
  for (const int units : {7, 46, 108, 132}) {
    const std::vector<Task> shapes = deep_shapes(Type::bf16, 4096, units);
    EXPECT_EQ(shapes.size(), 2);
    for (const Task& shape : shapes) {
      EXPECT_EQ(shape.call.m / 128 * (shape.call.n / 256) % units, 0);
      EXPECT_LE(shape.call.m * shape.call.n * shape.call.k, Index{4096} * 4096 * 4096);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(OnCpu, Routines, testing::Values("cpu"));
INSTANTIATE_TEST_SUITE_P(OnGpu, Routines, testing::Values("gpu0"));

}  // namespace
}  // namespace peakbench::blas
