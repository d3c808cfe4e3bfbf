"""Live views for notebooks, built on ipywidgets and the package's own drawing."""
