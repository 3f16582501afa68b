texeltap_module(engine
  SOURCES cache.cpp expand.cpp figure_reader.cpp frame_runner.cpp gl_processor.cpp mode.cpp pass_timer.cpp plan.cpp
          plan_measures.cpp preset.cpp processor.cpp stack.cpp sweep.cpp
  WITH_CUDA self_test.cpp
  WITHOUT_CUDA absent.cpp
  USES tt_core tt_kernels tt_interop nlohmann_json::nlohmann_json)
