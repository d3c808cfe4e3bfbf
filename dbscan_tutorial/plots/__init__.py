"""Matplotlib drawing, with one visual language: colour is the cluster, shape is the kind."""
