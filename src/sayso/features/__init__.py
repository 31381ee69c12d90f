"""From text to numbers: tokens with offsets, n-grams and the sentence encoder."""
