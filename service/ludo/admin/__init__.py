"""What operators and support need, across the subjects: figures, exports and deleting an app."""
