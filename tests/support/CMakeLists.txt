texeltap_module(support SOURCES examples.cpp frames.cpp sandbox.cpp USES tt_engine tt_media tt_share)
