def render(
    lines,
    width,
):
    return _padded(lines, width).upper()


def _padded(rows, width):
    return '\n'.join(row.ljust(width) for row in rows)
