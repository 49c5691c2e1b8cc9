peakbench_layer(specs peakbench_core)

# claims.json is built into the library as a string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS claims.json)
file(READ claims.json claims)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/claims_json.h @ONLY
     CONTENT "inline constexpr const char* claims_json = R\"json(@claims@)json\";\n")
target_include_directories(peakbench_specs PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(peakbench_specs PRIVATE simdjson::simdjson)
