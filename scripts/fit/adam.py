"""The optimiser of all the networks."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Adam:
    """Changes its parameters in place, at a rate that falls over the second half of the steps."""

    def __init__(self, parameters: list[Floats], steps: int, rate: float) -> None:
        self.parameters, self.steps, self.rate, self.taken = parameters, steps, rate, 0
        self.moments = [(np.zeros_like(one), np.zeros_like(one)) for one in parameters]

    def step(self, slopes: list[Floats]) -> None:
        self.taken += 1
        rate = self.rate * min(1, 2.02 - 2 * self.taken / self.steps)
        for parameter, (mean, square), slope in zip(
            self.parameters, self.moments, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            spread = np.sqrt(square / (1 - 0.99**self.taken)) + 1e-5
            parameter -= rate * mean / (1 - 0.9**self.taken) / spread
