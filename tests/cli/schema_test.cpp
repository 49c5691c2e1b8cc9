// docs/run.schema.json against the record's own list of keys, and against real output.
#include <nlohmann/json.hpp>
#include <set>

#include "core/field_kinds.h"
#include "core/record.h"
#include "tests/cli/program.h"

namespace peakbench::cli {
namespace {

using Json = nlohmann::json;
using Keys = std::set<std::string>;

const Json& schema() {
  static const Json whole = Json::parse(read_file(PEAKBENCH_SOURCE_DIR "/docs/run.schema.json", 1));
  return whole;
}

template <class T>
void expect_described(const Json& node, const std::string& path, const Keys& own = {});

struct KeyChecker {
  const Json* node;
  std::string path;
  Keys all;
  Keys needed;

  template <class T>
  void optional(const char* key, const T& /*value*/) {
    all.insert(key);
    const Json& properties = node->at("properties");
    if (properties.contains(key)) expect_described<T>(properties.at(key), path + "." + key);
  }
  void required(const char* key, const auto& value) {
    needed.insert(key);
    optional(key, value);
  }
};

template <class T>
void expect_described(const Json& node, const std::string& path, const Keys& own) {
  if (node.contains("$ref")) {
    const Json::json_pointer target(node.at("$ref").get<std::string>().substr(1));
    expect_described<T>(schema().at(target), path);
  } else if constexpr (is_optional<T>) {
    expect_described<typename T::value_type>(node.contains("anyOf") ? node["anyOf"][0] : node,
                                             path);
  } else if constexpr (is_vector<T>) {
    expect_described<typename T::value_type>(node.at("items"), path);
  } else if constexpr (Named<T>) {
    constexpr auto words = names(T{});
    EXPECT_EQ(node.at("enum").get<Keys>(), Keys(words.begin(), words.end())) << path;
  } else if constexpr (std::is_class_v<T> && !std::is_same_v<T, std::string>) {
    KeyChecker keys{&node, path, own, own};
    const T value{};
    T::fields(value, keys);
    Keys described;
    for (const auto& property : node.at("properties").items()) described.insert(property.key());
    EXPECT_EQ(described, keys.all) << path;
    EXPECT_EQ(node.value("required", Keys{}), keys.needed) << path;
  }
}

TEST(Schema, DescribesExactlyTheKeysOfTheRecord) {
  expect_described<peakbench::Run>(schema(), "run", {"format"});
}

TEST_F(Program, RealOutputValidatesAgainstTheSchemaAndDamageDoesNot) {
  if (!has_tool("jsonschema")) GTEST_SKIP() << "needs the jsonschema command";
  const std::string validate = "jsonschema \"$SOURCE/docs/run.schema.json\" ";
  const Result result = shell(
      "peakbench --device cpu --filter 'mul*.fp64.*,mma.*,read.l1' --sustain 10ms --json a.json && "
      "peakbench check --from a.json --claim fp64=10M --expect t4 --json b.json; "
      "set -- -i a.json -i b.json; for run in \"$SOURCE\"/results/machines/*.json; do "
      "test -f \"$run\" && set -- \"$@\" -i \"$run\"; done; " +
      validate + "\"$@\"");
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_NE(
      shell("sed 's/\"burst\"/\"brief\"/' a.json >bad.json; " + validate + "-i bad.json").code, 0);
}

}  // namespace
}  // namespace peakbench::cli
