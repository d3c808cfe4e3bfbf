"""The companion package of the DBSCAN course: ``import dbscan_tutorial as dt``."""

import lazy_loader

__version__ = "0.2.0"

# The names are listed in __init__.pyi, where editors see them. Each is imported on first use, so
# that a teaching version loads numpy and nothing else.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
