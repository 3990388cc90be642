"""Fast playouts. The rules use them to propose dead stones, and the AI to judge moves."""
