"""With fasteval, Cython and setuptools installed: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import fasteval

headers = [fasteval.get_include()]
setup(
    ext_modules=[
        Extension("all_hands", ["all_hands.c"], include_dirs=headers),
        *cythonize(Extension("nuts", ["nuts.pyx"], include_dirs=headers), build_dir="build"),
    ]
)
