"""Every kernel gives the same answers, so no other test sees a build that has lost its fast one."""

import platform

import pytest
from numpy._core._multiarray_umath import __cpu_features__ as features

from hitmask import _core


def test_the_fastest_kernel_that_the_cpu_runs_comes_first():
    if features.get("AVX2"):
        fastest = "avx2"
    elif platform.machine().lower() in ("aarch64", "arm64"):
        fastest = "neon"
    else:
        pytest.skip("this CPU has neither AVX2 nor NEON")
    assert _core.kernels == (fastest, "portable")
