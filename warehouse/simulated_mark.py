"""The phrase by which a file declares that it holds no measurements."""

SIMULATED_MARK = "SIMULATED BY SKYHOUSE"
