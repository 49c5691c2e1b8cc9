#include "core/units.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "core/errors.h"

namespace peakbench {
namespace {

TEST(Units, RatesHaveThreeDigitsAndStopAtTera) {
  EXPECT_EQ(format_rate(33.34e12, "FLOP/s"), "33.3 TFLOP/s");
  EXPECT_EQ(format_rate(1846.2e12, "FLOP/s"), "1846 TFLOP/s");
  EXPECT_EQ(format_rate(4e9, "Hz"), "4.00 GHz");
  EXPECT_EQ(format_rate(0, "B/s"), "0.00 B/s");
}

TEST(Units, RoundingUpCarriesIntoTheNextDigitOrPrefix) {
  EXPECT_EQ(format_rate(999.7e9, "B/s"), "1.00 TB/s");
  EXPECT_EQ(format_rate(9.996e9, "B/s"), "10.0 GB/s");
}

TEST(Units, StatedFiguresLoseTheirTrailingZeros) {
  EXPECT_EQ(format_exact(1.296), "1.296");
  EXPECT_EQ(format_exact(16380), "16380");
  EXPECT_EQ(format_bytes(48 * 1024), "48 KiB");
  EXPECT_EQ(format_seconds(0.25), "0.25 s");
  EXPECT_EQ(format_seconds(600), "10 min");
}

TEST(Units, AShareBelowOneNeverReadsAsAll) {
  EXPECT_EQ(format_share(0.9999), "99.9%");
  EXPECT_EQ(format_share(0.958), "96%");
  EXPECT_EQ(format_share(1.004), "100%");
}

TEST(Units, DurationsTakeTheUsualSuffixes) {
  EXPECT_EQ(parse_duration("60s"), 60);
  EXPECT_EQ(parse_duration("0.25s"), 0.25);
  EXPECT_EQ(parse_duration("2m"), 120);
  EXPECT_EQ(parse_duration(" 500 MS "), 0.5);
  EXPECT_EQ(parse_duration("3"), 3);
}

TEST(Units, WhatIsNoDurationIsRefused) {
  for (const char* text : {"", "s", "0s", "-1s", "1x", "1m30s", "nan", "inf", "1e999s", "1,5s",
                           "1e308h", "1e-320ns"}) {
    EXPECT_THROW(parse_duration(text), BadInput) << text;
  }
}

TEST(Units, WhatIsNoQuantityIsRefused) {
  for (const char* text : {"", "T", "0", "-2T", "2TT", "2X", "1e308T", "nan"}) {
    EXPECT_THROW(parse_quantity(text), BadInput) << text;
  }
}

TEST(Units, AShownRateReadsBackWithinItsRounding) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(0, 17);
  for (int trial = 0; trial < 1000; ++trial) {
    const double value = std::pow(10, exponent(random));
    EXPECT_NEAR(parse_quantity(format_rate(value, "")) / value, 1, 0.005) << value;
  }
}

TEST(Units, AShownDurationReadsBackWithinItsRounding) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> exponent(-6, 6);
  for (int trial = 0; trial < 1000; ++trial) {
    const double seconds = std::pow(10, exponent(random));
    EXPECT_NEAR(parse_duration(format_seconds(seconds)) / seconds, 1, 0.05) << seconds;
  }
}

}  // namespace
}  // namespace peakbench
