"""Array types shared by the science modules. A missing float is NaN here and NULL in the warehouse."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Times = NDArray[np.datetime64]
