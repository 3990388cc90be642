"""Perfect play at connect four: a proof search, and a book for the first moves."""
