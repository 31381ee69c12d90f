"""Intent classifiers, confidence and the reject."""
