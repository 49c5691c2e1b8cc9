// Numbers with units, as people read and type them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace peakbench {

struct Prefix {
  std::string_view symbol;
  double factor = 1;
};

// The SI prefix to show a value with. It stops at tera, in which spec sheets are written.
Prefix prefix_for(double value);

// At least `digits` significant digits and no exponent: 0.0123, 4.00, 33.3, 1846.
std::string format_number(double value, int digits = 3);

// The same without trailing zeros, for a figure that is stated and not measured: 4, 1.296, 33.5.
std::string format_exact(double value, int digits = 5);

// "33.3 TFLOP/s", "1846 TFLOP/s", "1.98 GHz".
std::string format_rate(double value, std::string_view unit, int digits = 3);

// "32 KiB", "1.5 MiB".
std::string format_bytes(double bytes);

// "250 ms", "2 s", "10 min".
std::string format_seconds(double seconds);

// "99%". Only a share of 1 or more reads as 100%.
std::string format_share(double share);

// The whole text as a finite number, such as 0.25 or 8e9.
std::optional<double> parse_number(std::string_view text);

// Seconds above zero, from 60s, 0.25s, 500ms, 2m, 2min or 1h. A bare number is seconds.
// Throws BadInput.
double parse_duration(std::string_view text);

// A share from a percentage above 0 and below 100, such as 5% or 5. Throws BadInput.
double parse_tolerance(std::string_view text);

// The factor of k, M, G, T, P or E, in either case.
std::optional<double> prefix_factor(char symbol);

// A number above zero with an optional prefix, such as 2.3T or 8e9. Throws BadInput.
double parse_quantity(std::string_view text);

}  // namespace peakbench
