"""Sphinx settings. Build with tools/build_site.py, which adds the lessons to these pages."""

project = html_title = "Learn DBSCAN"
author = "the dbscan-tutorial maintainers"
copyright = "2027, under the MIT licence"

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "tools.reading.pages"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show = "Make your prediction, then show the result"  # for cells tagged hide-output
nb_code_prompt_hide = "Hide the result"
highlight_language = "python"
mathjax_path = "mathjax/es5/tex-chtml-full.js"
mathjax3_config = {"options": {"enableMenu": False}}  # the menu fetches parts from another host

default_role = "code"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
# This style keeps the underscore of labels_, and lets several names share a line.
napoleon_custom_sections = [("Attributes", "params_style")]
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_use_index = html_domain_indices = html_copy_source = html_scaled_image_link = False
html_static_path = ["_static"]
html_css_files = ["book.css", "pictures.css", ("print.css", {"media": "print"})]
html_js_files = ["search.js", "print.js"]
html_js_files += [(name, {"defer": "defer"}) for name in ["strip.js", "enlarge.js"]]
html_context = {"default_mode": "auto"}
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "navbar_persistent": [],
}
