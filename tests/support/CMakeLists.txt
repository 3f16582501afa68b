texeltap_module(frames SOURCES frames.cpp USES tt_engine)
