"""Sphinx settings. Build with tools/build_site.py, which adds the lessons to these pages."""

project = html_title = "Learn DBSCAN"
author = "the dbscan-tutorial maintainers"
copyright = "2027, under the MIT licence"

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_merge_streams = True
highlight_language = "python"

default_role = "code"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar = True
add_module_names = False

html_theme = "sphinx_book_theme"
html_use_index = False
html_static_path = ["_static"]
html_css_files = ["book.css"]
html_theme_options = {"use_download_button": False, "navbar_persistent": []}
