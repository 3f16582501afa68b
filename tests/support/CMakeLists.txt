texeltap_module(support SOURCES examples.cpp random_cases.cpp frames.cpp sandbox.cpp USES tt_engine tt_media tt_share)
