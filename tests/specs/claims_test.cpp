#include "specs/claims.h"

#include <gmock/gmock.h>

#include <set>

#include "core/errors.h"
#include "specs/claims_match.h"

namespace peakbench::specs {
namespace {

using testing::HasSubstr;

std::string key_of(const DeviceRecord& device) {
  const Product* product = identify(device);
  return product != nullptr ? product->key : "unknown";
}

TEST(Claims, EveryFigureClosesExceptThese) {
  std::vector<std::string> open;
  for (const Product& product : products()) {
    for (const Figure& figure : product.figures) {
      const Claim claim = claim_of(product, figure);
      if (claim.type && !closes(claim)) open.push_back(product.key + " " + figure.work);
    }
  }
  EXPECT_THAT(open, testing::UnorderedElementsAreArray({
                        // The datasheet disagrees with itself.
                        "l40s mma.fp16",
                        "l40s mma.bf16",
                        // The vendor's rounding.
                        "h200-sxm fma.fp64",
                        "b200 mma.tf32",
                        "b200 mma-sparse.tf32",
                        // No source gives a clock.
                        "h20 fma.fp64",
                        "h20 fma.fp32",
                        "h20 mma.tf32",
                        "h20 mma.fp16",
                        "h20 mma.bf16",
                        "h20 mma.int8",
                    }));
}

TEST(Claims, EachHasItsOwnLabelAndAnHonestSource) {
  for (const Product& product : products()) {
    std::set<std::string> labels;
    for (const Figure& figure : product.figures) {
      EXPECT_TRUE(labels.insert(claim_of(product, figure).label).second) << product.key;
      EXPECT_THAT(figure.source, HasSubstr("Second-hand")) << product.key;
    }
  }
}

TEST(Claims, EveryNameAndIdFindsItsOwnPart) {
  for (const Product& product : products()) {
    const std::string id = product.is_gpu() ? "gpu0" : "cpu";
    EXPECT_EQ(product_named(product.key).key, product.key);
    EXPECT_EQ(product_named(product.title).key, product.key);
    for (const std::string& name : product.names) {
      EXPECT_EQ(key_of({.id = id, .name = name}), product.key);
    }
    for (const std::string& pci_id : product.pci_ids) {
      EXPECT_EQ(key_of({.id = id, .name = "Masked", .pci_id = pci_id}), product.key);
    }
  }
}

TEST(Claims, APartOfANameNeverMatches) {
  for (const char* name : {"NVIDIA H100", "NVIDIA L40", "NVIDIA A10G", "NVIDIA GB200",
                           "NVIDIA H20-3e", "NVIDIA GeForce RTX 4090 D", "NVIDIA", ""}) {
    EXPECT_EQ(key_of({.id = "gpu0", .name = name}), "unknown") << name;
  }
  for (const char* name :
       {"AMD EPYC", "Intel(R) Xeon(R) Processor", "AMD EPYC 9654P 96-Core Processor",
        "Intel(R) Xeon(R) CPU E5-2670 v2 @ 2.50GHz", "Intel(R) Xeon(R) Platinum 8480C"}) {
    EXPECT_EQ(key_of({.id = "cpu", .name = name}), "unknown") << name;
  }
}

TEST(Claims, ABrandStringMatchesWithoutItsDecoration) {
  EXPECT_EQ(key_of({.id = "cpu", .name = "Intel(R) Core(TM)2 Duo CPU     P8600  @ 2.40GHz"}),
            "p8600");
  EXPECT_EQ(key_of({.id = "cpu", .name = "Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz"}),
            "xeon-e5-2670");
}

TEST(Claims, OnlyWholeSocketsHaveThem) {
  DeviceRecord cpu{.id = "cpu",
                   .name = "AMD EPYC 9654 96-Core Processor",
                   .units = 192,
                   .units_present = 192,
                   .sockets = 2};
  EXPECT_DOUBLE_EQ(*claims_for(cpu).at(0).rate, 2 * 3686.4e9);
  cpu.units = 96;
  EXPECT_TRUE(claims_for(cpu).empty());
}

TEST(Claims, ANearMissSuggestsNames) {
  const auto suggests = [](const char* typed, const char* keys) {
    EXPECT_THAT([typed] { product_named(typed); },
                testing::ThrowsMessage<BadInput>(HasSubstr(keys)));
  };
  suggests("H100", "h100-sxm, h100-pcie or h100-nvl");
  suggests("rtx4009", "rtx4090");
}

}  // namespace
}  // namespace peakbench::specs
