"""Games given as whole trees: their files, and the rules interface over them."""
