"""The plot of latency against load, as a small SVG."""

import math

from benchmarks.report import Row

WIDTH, HEIGHT = 640, 360
LEFT, RIGHT, TOP, BOTTOM = 64, 590, 44, 304
LINES = {"p99 ms": "#b3401e", "p50 ms": "#1f5fa8"}


def latency_against_load(title: str, rows: list[Row]) -> str:
    """Load on a linear axis, and latency on a logarithmic one."""
    rates = [float(row["offered/s"] or 0) for row in rows]
    powers = {name: [math.log10(float(row[name] or 0)) for row in rows] for name in LINES}
    lowest, highest = math.floor(min(powers["p50 ms"])), math.floor(max(powers["p99 ms"])) + 1
    step: int = next(size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 8 > max(rates))
    most = step * math.ceil(max(rates) / step)

    def x(rate: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * rate / most)

    def y(power: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (power - lowest) / (highest - lowest))

    shapes = [
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<text x="{WIDTH // 2}" y="24" font-size="15">{title}</text>',
        f'<text x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 14}">moves offered a second</text>',
        f'<text transform="translate(18 {(TOP + BOTTOM) // 2}) rotate(-90)">ms from a move to its last update</text>',
    ]
    for power in range(lowest, highest + 1):
        shapes.append(f'<path d="M{LEFT} {y(power)}H{RIGHT}" stroke="#ddd"/>')
        shapes.append(f'<text x="{LEFT - 8}" y="{y(power) + 4}" text-anchor="end">{10**power:,g}</text>')
    for rate in range(0, most + 1, step):
        shapes.append(f'<path d="M{x(rate)} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        shapes.append(f'<text x="{x(rate)}" y="{BOTTOM + 18}">{rate:,}</text>')
    for name, colour in LINES.items():
        points = [(x(rate), y(power)) for rate, power in zip(rates, powers[name], strict=True)]
        path = " ".join(f"{across},{down}" for across, down in points)
        shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        shapes += [f'<circle cx="{across}" cy="{down}" r="3" fill="{colour}"/>' for across, down in points]
        shapes.append(f'<text x="{points[-1][0] + 22}" y="{points[-1][1] + 4}" fill="{colour}">{name[:3]}</text>')
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#222"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" {style}>'
    return "\n".join([opening, *shapes, "</svg>\n"])
