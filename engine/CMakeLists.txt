texeltap_module(engine
  SOURCES runtime/cache.cpp graph/expand.cpp runtime/measurement_reader.cpp runtime/frame_runner.cpp runtime/gl_processor.cpp mode.cpp runtime/pass_timer.cpp compiler/plan.cpp
          graph/plan_measures.cpp graph/preset.cpp runtime/processor.cpp graph/stack.cpp sweep.cpp
  WITH_CUDA self_test.cpp
  WITHOUT_CUDA absent.cpp
  USES tt_core tt_kernels tt_interop nlohmann_json::nlohmann_json)
