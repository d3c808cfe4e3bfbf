"""The parts of the reading edition. tools/build_site.py puts them together."""
