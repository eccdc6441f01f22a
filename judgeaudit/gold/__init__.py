"""The answer key: finding its errors, deciding about them, and writing it out corrected."""
