texeltap_module(support SOURCES frames.cpp sandbox.cpp USES tt_engine)
