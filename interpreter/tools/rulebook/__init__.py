"""A variant written out for people: in English, as a page to print, or as one file."""
