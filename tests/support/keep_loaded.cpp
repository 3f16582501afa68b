// Preloaded under LeakSanitizer, which would take the globals of an unloaded GL driver for leaks.
extern "C" __attribute__((visibility("default"))) int dlclose(void* /*library*/) { return 0; }
