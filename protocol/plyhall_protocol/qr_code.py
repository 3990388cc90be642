"""QR codes of links, in the form that the `qr_code` message has."""


def qr_rows(url: str) -> tuple[str, ...]:
    """`1` is a dark square and `0` a light one. The light border is included."""
    import segno

    return tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix_iter())
