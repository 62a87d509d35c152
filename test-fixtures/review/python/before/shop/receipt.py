def render(lines, width):
    text = "\n".join(line.ljust(width) for line in lines)
    return text.upper()
