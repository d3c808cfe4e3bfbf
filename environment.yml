name: dbscan-tutorial
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipyevents
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - numba
  - numpy
  - openpyxl
  - pandas
  - scikit-learn
  - scipy
  - tqdm
  # for the tests
  - hypothesis
  - nbval
  - pytest
  - pip
  - pip:
      - playwright
      - -e .
