peakbench_layer(core fmt::fmt Threads::Threads)
target_link_libraries(peakbench_core PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson
                                             ${CMAKE_DL_LIBS})
