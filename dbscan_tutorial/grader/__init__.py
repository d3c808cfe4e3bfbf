"""`grade`: run a learner's DBSCAN on hard cases, and show where it goes wrong."""
