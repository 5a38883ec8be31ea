"""Functions to compile, in a module that the compiler's process can import."""

import numpy as np

from bakers_dozen.native.primitives import count


def bits_in(numbers, total):
    for index in range(len(numbers)):
        total += count(numbers[index])
    return total


def allocates(size):
    return len(np.zeros(size))
