"""The diagrams that particular lessons show, one module for each subject."""
