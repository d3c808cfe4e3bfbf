"""The checks behind the lessons' exercises, and the grader for a whole DBSCAN."""
