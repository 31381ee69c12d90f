"""The concept dictionary, spoken values and polarity."""
