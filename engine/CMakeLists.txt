texeltap_module(engine
  SOURCES kernel_variants.cpp mode.cpp score.cpp search.cpp sweep.cpp
          graph/expand.cpp graph/graph.cpp graph/plan_measures.cpp graph/preset.cpp graph/stack.cpp
          compiler/compile.cpp compiler/fuse.cpp compiler/generate.cpp compiler/linker.cpp compiler/place.cpp
          compiler/program.cpp
          export/export.cpp export/plan_code.cpp export/route_code.cpp export/routes.cpp export/spelling.cpp
          export/support_code.cpp
          runtime/batch.cpp runtime/batch_plan.cpp runtime/batch_runner.cpp runtime/cache.cpp runtime/executor.cpp
          runtime/frame_runner.cpp runtime/gl_processor.cpp runtime/launch_timer.cpp runtime/measurement_reader.cpp
          runtime/processor.cpp
  WITH_CUDA self_test.cpp
  WITHOUT_CUDA absent.cpp
  USES tt_core tt_kernels tt_interop nlohmann_json::nlohmann_json)
