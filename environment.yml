name: dbscan-tutorial
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - ipywidgets
  - jupyterlab
  - lazy-loader
  - matplotlib-base
  - numba
  - numpy
  - openpyxl
  - pandas
  - scikit-learn
  - scipy
  - tqdm
  # for `pytest`, which then skips the tests that need a browser, the site or mypy
  - hypothesis
  - nbval
  - pytest
  - pip
  - pip:
      - -e .
