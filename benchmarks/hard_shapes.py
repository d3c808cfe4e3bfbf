"""Harder generated data, after the classic benchmark suites: close, bridged, nested and faint.

Each family draws its sizes, gaps and densities afresh, so some sets are beyond any one eps.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree
from shapes import Labelled, centres, gaussians, in_noise, reduced, stacked

Rng = np.random.Generator


def _xy(z: np.ndarray) -> np.ndarray:
    return np.column_stack([z.real, z.imag])


def _scatter(rng: Rng, n: int, even: bool) -> np.ndarray:
    """Fill the unit square at random, or as evenly as a person who clicks points into place."""
    if not even:
        return rng.random((n, 2))
    side = int(n**0.5)
    return (np.indices((side, side)).reshape(2, -1).T + rng.normal(0.5, 0.22, (side**2, 2))) / side


def _painted(
    rng: Rng, strokes: list[np.ndarray], n: int, thinnest: float, noise: float, streak: np.ndarray
) -> Labelled:
    """Fill a band round each stroke, lay noise between them, and run a streak across them all."""
    X = rng.random((12 * n, 2))
    away = np.array([KDTree(stroke).query(X)[0] for stroke in strokes])
    first, second = np.sort(away, axis=0)[:2]
    width = rng.uniform(0.02, 0.08, len(strokes))[away.argmin(axis=0)]
    inside = (first < width) & (second - first > rng.uniform(1.2, 2.6) / n**0.5)
    truth = np.where(inside, away.argmin(axis=0), -1)
    odds = rng.uniform(thinnest, 1, len(strokes))[truth] * inside
    odds = (1 - noise) * odds / odds.sum() + noise * ~inside / (~inside).sum()
    rows = np.r_[rng.choice(len(X), n, replace=False, p=odds), KDTree(X).query(streak)[1]]
    return np.vstack([X[rows[:n]], streak]), truth[rows]


def _strokes(rng: Rng, count: int) -> list[np.ndarray]:
    """Draw arcs and bars that do not cross."""
    strokes: list[np.ndarray] = []
    for _ in range(300):
        way = rng.uniform(0, 7) + rng.normal(0, 2) * np.linspace(0, 1, 40)
        new = rng.random(2) + _xy(np.exp(1j * way).cumsum()) * rng.uniform(0.1, 0.8) / 40
        is_clear = all(np.linalg.norm(new[:, None] - old, axis=2).min() > 0.08 for old in strokes)
        if is_clear and abs(new - 0.5).max() < 0.44 and len(strokes) < count:
            strokes.append(new)
    return strokes


def coils(rng: Rng) -> Labelled:
    """Long interleaved spirals, from thread-thin to blurred, and often thinner at their ends."""
    count, turns, power = rng.integers(2, 4), rng.uniform(1, 3), rng.uniform(0.5, 1)
    n = int(rng.uniform(9, 25) * count * turns * power * (2 + 2 * np.pi * turns))
    blur = rng.uniform(0.01, 0.13) * 2 * np.pi / count
    angles = 2 + 2 * np.pi * turns * rng.random((count, n)) ** power
    places = angles * np.exp(1j * (angles + 2 * np.pi * np.arange(count)[:, None] / count))
    return stacked([rng.normal(_xy(arm), blur) for arm in places])


def traces(rng: Rng) -> Labelled:
    """Two spirals, read at regular times by a shaky instrument."""
    n, turns, power = rng.integers(200, 800), rng.uniform(1, 3), rng.uniform(0.5, 1)
    angle = rng.uniform(1, 3) + 2 * np.pi * turns * np.linspace(0, 1, n) ** power
    arm, blur = _xy(angle * np.exp(1j * angle)), rng.uniform(0.15, 0.5)
    return stacked([rng.normal(arm, blur), rng.normal(-arm, blur)])


def crescents(rng: Rng) -> Labelled:
    """Two thick interlocking arcs, of which one is sparser and more ragged."""
    n, parts = rng.integers(150, 500), []
    for size, side, blur in [(n, 1, 0.06), (int(n / rng.uniform(1.5, 5)), -1, 0.09)]:
        arc = np.exp(1j * np.pi * rng.beta(*rng.uniform(1, 2, 2), size)) - 0.5 - 0.22j
        parts.append(rng.normal(_xy(side * arc), blur * rng.uniform(0.7, 1.4)))
    return stacked(parts)


def faint_curves(rng: Rng) -> Labelled:
    """Thin arcs in a background that has up to half as many points."""
    parts, n = [], rng.uniform(250, 900)
    for stroke in _strokes(rng, rng.integers(3, 7)):
        at = rng.uniform(0, 39, int(n * np.linalg.norm(np.diff(stroke, axis=0), axis=1).sum()))
        parts.append(np.column_stack([np.interp(at, range(40), axis) for axis in stroke.T]))
    X, truth = stacked(parts)
    return in_noise(rng, rng.normal(X, rng.uniform(0.002, 0.008)), truth, rng.uniform(0.1, 0.5))


def pebbles(rng: Rng) -> Labelled:
    """Filled discs of unequal sizes that all but touch, some joined by a neck."""
    places, radii = np.zeros(1, dtype=complex), rng.uniform(0.35, 1, rng.integers(3, 9))
    step, necks = rng.uniform(0.06, 0.15), []
    while (i := len(places)) < len(radii):
        j, way, gap = rng.integers(i), np.exp(7j * rng.random()), step * rng.uniform(0.5, 3)
        new = places[j] + way * (radii[i] + radii[j] + gap)
        if (abs(places - new) >= radii[:i] + radii[i] + 0.99 * gap).all():
            places = np.append(places, new)
            trail = places[j] + way * (radii[j] + np.arange(0, gap, 0.8 * step))
            necks += [trail] * (rng.random() < 0.4)
    span = 2 * abs(places).max() + 2
    field = (_scatter(rng, int((span / step) ** 2), rng.random() < 0.6) - 0.5) @ [span, span * 1j]
    z = np.concatenate([field[(abs(field[:, None] - places) < radii).any(axis=1)], *necks])
    return _xy(z), (abs(z[:, None] - places) - radii).argmin(axis=1)


def streaked(rng: Rng) -> Labelled:
    """Thick shapes in noise, with a wavy streak across them."""
    n, x = rng.integers(3000, 8000), rng.random(rng.integers(100, 300))
    streak = rng.normal(np.column_stack([x, 0.5 + 0.3 * np.sin(rng.uniform(5, 14) * x)]), 0.004)
    return _painted(
        rng, _strokes(rng, rng.integers(5, 10)), n, 0.7, rng.uniform(0.04, 0.15), streak
    )


def thick_and_thin(rng: Rng) -> Labelled:
    """Thick shapes in light noise, of which some are several times as dense as others."""
    strokes, n = _strokes(rng, rng.integers(5, 11)), rng.integers(2000, 8000)
    return _painted(rng, strokes, n, 0.15, rng.uniform(0.02, 0.08), np.zeros((0, 2)))


def nested(rng: Rng) -> Labelled:
    """Shells within shells, in two or three columns, round a ball."""
    width, n, blur = rng.integers(2, 4), int(100 * 6 ** rng.random()), rng.uniform(0.03, 0.13)
    parts = [rng.normal(0, 0.15, (n, width))]
    for radius in range(1, rng.integers(2, 5)):
        way = rng.normal(size=(int(n * (width - 1) * radius ** rng.uniform(0, width - 1)), width))
        parts.append(rng.normal(radius * way / np.linalg.norm(way, axis=1)[:, None], blur))
    return stacked(parts)


def hoops(rng: Rng) -> Labelled:
    """Thick rings in two to four columns, which chance pinches here and there."""
    width, n, blur = rng.integers(2, 5), int(150 * 8 ** rng.random()), rng.uniform(0.03, 0.14)
    plane = np.eye(2, width)
    return stacked([
        rng.normal(place, blur, (n, width)) + _xy(np.exp(2j * np.pi * rng.random(n))) @ plane
        for place in centres(rng, rng.integers(2, 5), width, 3.2)
    ])  # fmt: skip


def crowded(rng: Rng) -> Labelled:
    """Many like blobs whose fringes overlap."""
    places, n = centres(rng, rng.integers(4, 32), 2, rng.uniform(4, 6)), int(40 * 8 ** rng.random())
    return stacked([rng.normal(place, 1, (n, 2)) for place in places])


def long_tails(rng: Rng) -> Labelled:
    """Stretched groups with heavy tails, in up to six columns."""
    width, n = rng.integers(2, 7), int(60 * 8 ** rng.random())
    return stacked([
        place + rng.standard_t(5, (n, width)) * rng.uniform(0.4, 1.2, width)
        for place in centres(rng, rng.integers(2, 9), width, rng.uniform(6, 10))
    ])  # fmt: skip


def few(rng: Rng) -> Labelled:
    """Groups of 10 to 40 points."""
    width = rng.integers(2, 5)
    places = centres(rng, rng.integers(2, 7), width, rng.uniform(5, 9))
    return stacked([rng.normal(place, 1, (rng.integers(10, 40), width)) for place in places])


def blobs_in_fog(rng: Rng) -> Labelled:
    """Blobs in two to five columns, in light to heavy noise."""
    X, truth = gaussians(rng, rng.integers(3, 9), rng.integers(2, 6), rng.uniform(6, 10))
    return in_noise(rng, X, truth, rng.uniform(0.05, 0.6))


def embedded(rng: Rng) -> Labelled:
    """Flat clouds of a few dimensions each, that lean on one another in 20 to 60 columns."""
    width, rank, n = rng.integers(20, 60), rng.integers(4, 12), rng.integers(50, 200)
    places = rng.normal(0, rng.uniform(0.5, 0.9), (rng.integers(5, 16), width))
    spreads = rng.normal(size=(len(places), rank, width)) / np.arange(2, rank + 2)[:, None]
    X, truth = stacked([
        place + rng.standard_t(8, (n, rank)) @ spread for place, spread in zip(places, spreads)
    ])  # fmt: skip
    return rng.normal(X, 0.15), truth


def helices(rng: Rng) -> Labelled:
    """Strands that wind round one another, in three columns."""
    count, n, turns = rng.integers(2, 4), rng.integers(200, 800), rng.uniform(1.5, 4)
    t = 2 * np.pi * turns * rng.random((count, n))
    z = np.exp(1j * (t + 2 * np.pi * np.arange(count)[:, None] / count))
    X, truth = stacked([np.column_stack([_xy(arm), 0.4 * up]) for arm, up in zip(z, t)])
    return rng.normal(X, rng.uniform(0.02, 0.14)), truth


def tiles(rng: Rng) -> Labelled:
    """Squares that meet at their corners."""
    n, even, gap = rng.integers(150, 600), rng.random() < 0.5, rng.uniform(0, 0.06)
    corners = [(1 + gap) * np.array([i, i % 2]) for i in range(rng.integers(2, 6))]
    return stacked([corner + _scatter(rng, n, even) for corner in corners])


def zigzags(rng: Rng) -> Labelled:
    """Long folded lines side by side, with a little noise."""
    n, folds, blur = rng.integers(120, 700), rng.uniform(2, 6), rng.uniform(0.01, 0.06)
    x = folds * rng.random((rng.integers(2, 5), n))
    X, truth = stacked([np.column_stack([t, abs(t % 2 - 1) + 0.8 * i]) for i, t in enumerate(x)])
    return in_noise(rng, rng.normal(X, blur), truth, rng.uniform(0.01, 0.1))


def skewered(rng: Rng) -> Labelled:
    """A row of thick letters in noise, with a line through them."""
    t, count = np.linspace(0, 1, 40), rng.integers(3, 7)
    letters = [
        np.column_stack([(i + 0.5 + 0.2 * np.sin(rng.uniform(2, 9) * t)) / count, 0.2 + 0.6 * t])
        for i in range(count)
    ]
    line = rng.normal([0.5, 0.5], [0, 0.006], (rng.integers(80, 250), 2))
    line[:, 0] = rng.random(len(line))
    return _painted(rng, letters, rng.integers(2500, 8000), 0.8, rng.uniform(0.05, 0.2), line)


def sheets(rng: Rng) -> Labelled:
    """Curved sheets one above another, turned into as many as ten columns."""
    n, width, gap = rng.integers(300, 1200), rng.integers(3, 11), rng.uniform(0.2, 0.4)
    layers = rng.random((rng.integers(2, 5), n, 2))
    X, truth = stacked(
        [np.c_[u, 0.3 * np.sin(4 * u[:, 0]) + gap * i] for i, u in enumerate(layers)]
    )
    turned = X @ np.linalg.qr(rng.normal(size=(width, 3)))[0].T
    return rng.normal(turned, rng.uniform(0.005, 0.025)), truth


def cupped(rng: Rng) -> Labelled:
    """A ball that sits in a thick crescent, evenly filled, with a narrow channel between."""
    n = rng.integers(500, 2500)
    z = (_scatter(rng, n, rng.random() < 0.7) - 0.5) @ [2, 2j]
    ball, gap = rng.uniform(0.35, 0.5), rng.uniform(2.5, 5) / n**0.5
    z = z[(abs(z) < ball) | (abs(z) > ball + gap) & (abs(z) < 1) & (z.imag < rng.uniform(0, 0.6))]
    return _xy(z), (abs(z) > ball).astype(int)


def comets(rng: Rng) -> Labelled:
    """Groups with a dense head and a thinning tail."""
    n, parts = rng.integers(100, 600), []
    for place in centres(rng, rng.integers(2, 7), 2, rng.uniform(7, 10)):
        z = rng.gamma(2, 0.9, n) - 2 + 1j * rng.normal(0, 0.6, n)
        parts.append(place + _xy(z * np.exp(7j * rng.random())))
    return stacked(parts)


def queries(rng: Rng) -> Labelled:
    """Very short texts, whose topics share their key words and are each put in a few ways."""
    count, zipf = rng.integers(10, 30), 1 / np.arange(1, 401)
    truth, words = np.repeat(np.arange(count), 40), np.zeros((40 * count, 400))
    for texts in words.reshape(count, 40, -1):
        own = rng.choice(100, 8, replace=False, p=zipf[:100] ** 0.7 / (zipf[:100] ** 0.7).sum())
        ways = rng.choice(own, (6, 2), p=zipf[:8] / zipf[:8].sum())
        for text in texts:
            text[rng.choice(ways, p=zipf[:6] / zipf[:6].sum())] = 1
            text[rng.choice(own, rng.integers(2))] = 1
            text[rng.choice(400, rng.integers(3), p=zipf**0.7 / (zipf**0.7).sum())] = 1
    return reduced(words, 30), truth


def bowls(rng: Rng) -> Labelled:
    """Blurred parabolas, one inside another, in some noise."""
    n, blur = int(150 * 8 ** rng.random()), rng.uniform(0.02, 0.07)
    x = rng.uniform(-1, 1, (rng.integers(2, 5), n))
    X, truth = stacked([np.column_stack([t, t**2 + 0.8 * i]) for i, t in enumerate(x)])
    return in_noise(rng, rng.normal(X, blur), truth, rng.uniform(0.02, 0.2))


def wedges(rng: Rng) -> Labelled:
    """Slices of a pie with narrow cuts between, each denser at one side."""
    count, n = rng.integers(2, 7), rng.integers(200, 900)
    z = rng.random((count, n)) ** 0.5 * np.exp(2j * np.pi * rng.random((count, n)) ** 0.7 / count)
    z = z + rng.uniform(1.5, 3) / n**0.5 * np.exp(1j * np.pi / count)
    return stacked([_xy(part * np.exp(2j * np.pi * i / count)) for i, part in enumerate(z)])


def rolls(rng: Rng) -> Labelled:
    """Two sheets rolled up together, in three columns."""
    n, turns = rng.integers(700, 2500), rng.uniform(0.8, 1.6)
    t = 3 + 2 * np.pi * turns * rng.random((2, n)) ** 0.8
    z = t * np.exp(1j * t) * [[1], [-1]]
    X, truth = stacked([np.column_stack([_xy(part), rng.uniform(0, 8, n)]) for part in z])
    return rng.normal(X, rng.uniform(0.05, 0.3)), truth


def dumbbells(rng: Rng) -> Labelled:
    """Blobs in two to four columns, with a trail of noise from each to the next."""
    places = centres(rng, rng.integers(2, 8), rng.integers(2, 5), rng.uniform(6, 9))
    X, truth = stacked([rng.normal(at, 1, (rng.integers(80, 400), len(at))) for at in places])
    trails = np.vstack(np.linspace(places[:-1], places[1:], rng.integers(10, 30)))
    trails = trails[KDTree(places).query(trails)[0] > 2.5]
    return np.vstack([X, rng.normal(trails, 0.1)]), np.r_[truth, np.full(len(trails), -1)]


def medley(rng: Rng) -> Labelled:
    """Blobs, squares, rings and arcs side by side, in some noise."""
    parts = []
    for place in centres(rng, rng.integers(3, 9), 2, rng.uniform(2.6, 3.2)):
        n = rng.integers(80, 500)
        arc = _xy(np.exp(1j * rng.choice([3, 2 * np.pi]) * rng.random(n)))
        kinds = rng.normal(0, 0.35, (n, 2)), rng.uniform(-0.8, 0.8, (n, 2)), rng.normal(arc, 0.05)
        parts.append(place + kinds[rng.integers(3)])
    return in_noise(rng, *stacked(parts), rng.uniform(0.02, 0.15))


Family = Callable[[Rng], Labelled]
FITTED: list[Family] = [
    *(coils, faint_curves, pebbles, streaked, thick_and_thin, nested, hoops, crowded, long_tails),
    *(few, blobs_in_fog, embedded, helices, tiles, zigzags, skewered, sheets, cupped, comets),
    *(traces, crescents),
]
UNSEEN: list[Family] = [bowls, wedges, rolls, dumbbells, medley]  # no constant was fitted on these
