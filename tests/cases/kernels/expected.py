"""What each kernel in this folder should produce, given the values in its host code.

CASES maps a file's name to (kind, function, tolerance). A function takes a uint8 (H, W, C) picture in RGB order and
returns a float (H', W', C') picture in RGB order, with 8-bit results scaled to 0..1.
"""

import numpy as np

EXACT = 1e-6  # integer arithmetic
FLOAT = 1e-4  # float32 arithmetic, float result
ONE_LEVEL = 1.01 / 255  # float32 arithmetic may land on the other side of an 8-bit rounding step


def _window(image, radius):
    """Maps (dy, dx) to the image as seen from that offset, with edge pixels repeated."""
    h, w = image.shape[:2]
    padded = np.pad(image, ((radius, radius), (radius, radius), (0, 0)), mode="edge")
    span = range(2 * radius + 1)
    return {(j - radius, i - radius): padded[j:j + h, i:i + w] for j in span for i in span}


def _round8(levels):
    return np.floor(np.clip(levels, 0, 255) + 0.5) / 255


def sobel_tex(picture):
    n = _window(picture.astype(float), 1)
    gx = sum(k * (n[d, 1] - n[d, -1]) for d, k in ((-1, 1), (0, 2), (1, 1)))
    gy = sum(k * (n[1, d] - n[-1, d]) for d, k in ((-1, 1), (0, 2), (1, 1)))
    return np.minimum(np.floor(0.5 * (abs(gx) + abs(gy))), 255) / 255


def binomial_tile(picture):
    taps = np.array([1, 4, 6, 4, 1]) / 16
    return sum(taps[dy + 2] * taps[dx + 2] * tap for (dy, dx), tap in _window(picture / 255, 2).items())


def bilateral_rgba(picture):
    radius, sigma_space, sigma_range = 3, 2.0, 0.15
    mid = picture / 255
    total = norm = 0
    for (dy, dx), tap in _window(mid, radius).items():
        distance2 = ((tap - mid)[..., :3] ** 2).sum(axis=2, keepdims=True)
        weight = np.exp(-(dy * dy + dx * dx) / (2 * sigma_space**2) - distance2 / (2 * sigma_range**2))
        total = total + tap * weight
        norm = norm + weight
    return _round8(255 * total / norm)


def swirl_surface(picture):
    h, w = picture.shape[:2]
    px, py = np.meshgrid((np.arange(w) + 0.5) / w - 0.5, (np.arange(h) + 0.5) / h - 0.5)
    angle = 1.75 * np.maximum(1 - np.hypot(px, py) / 0.45, 0) ** 2
    x = np.clip((0.5 + np.cos(angle) * px - np.sin(angle) * py) * w - 0.5, 0, w - 1)
    y = np.clip((0.5 + np.sin(angle) * px + np.cos(angle) * py) * h - 0.5, 0, h - 1)
    x0, y0 = x.astype(int), y.astype(int)
    x1, y1 = np.minimum(x0 + 1, w - 1), np.minimum(y0 + 1, h - 1)
    fx, fy = (x - x0)[..., None], (y - y0)[..., None]
    upper = picture[y0, x0] * (1 - fx) + picture[y0, x1] * fx
    lower = picture[y1, x0] * (1 - fx) + picture[y1, x1] * fx
    return _round8(upper * (1 - fy) + lower * fy)


def bgr_luma(picture):
    return _round8(picture @ np.array([[0.299], [0.587], [0.114]]))


def sharpen_gpumat(picture):
    n = _window(picture.astype(float), 1)
    return _round8(n[0, 0] + 0.8 * (4 * n[0, 0] - n[-1, 0] - n[1, 0] - n[0, -1] - n[0, 1]))


def half_size(picture):
    n = _window(picture.astype(int), 1)
    return ((n[0, 0] + n[0, 1] + n[1, 0] + n[1, 1] + 2) >> 2)[::2, ::2] / 255


def median_window(picture):
    return np.median(list(_window(picture, 1).values()), axis=0) / 255


def sepia_inplace(picture):
    matrix = np.array([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]])
    return _round8(picture + 0.85 * (np.minimum(picture @ matrix.T, 255) - picture))


def augment_chw(picture):
    x = picture[:, ::-1] / 255
    lum = x @ np.array([[0.2126], [0.7152], [0.0722]])
    return np.clip(lum + 1.4 * (x - lum), 0, 1) ** 1.2


def row_gain_cub(picture):
    x = picture / 255
    gain = np.minimum(0.45 / np.maximum(x.mean(axis=1, keepdims=True), 1e-6), 3.0)
    return np.minimum(x * gain, 1)


def plasma(picture):
    """The kernel has no input: the picture only gives the size to draw at (main itself draws 800x450)."""
    h, w = picture.shape[:2]
    time, zoom = 1.25, 9.0
    u, v = np.meshgrid(zoom * (np.arange(w) - 0.5 * w) / h, zoom * (np.arange(h) - 0.5 * h) / h)
    field = np.sin(u + time) + np.sin(0.7 * (u + v) - time) + np.sin(1.5 * np.hypot(u, v) + 2 * time)
    rgb = np.floor(128 + 127 * np.cos(2 * np.pi * (0.25 * field[..., None] + [0, 0.33, 0.67])))
    return np.dstack([rgb / 255, np.ones((h, w))])


CASES = {
    "sobel_tex.cu": ("gray", sobel_tex, EXACT),
    "binomial_tile.cu": ("gray", binomial_tile, FLOAT),
    "bilateral_rgba.cu": ("rgba", bilateral_rgba, ONE_LEVEL),
    "swirl_surface.cu": ("rgba", swirl_surface, 2.01 / 255),  # the texture unit's weights have 8 fractional bits
    "bgr_luma.cu": ("rgb", bgr_luma, ONE_LEVEL),
    "sharpen_gpumat.cu": ("gray", sharpen_gpumat, EXACT),  # multiples of 0.2 are never near a rounding step
    "half_size.cu": ("rgb", half_size, EXACT),
    "median_window.cu": ("rgb", median_window, EXACT),
    "sepia_inplace.cu": ("rgb", sepia_inplace, ONE_LEVEL),
    "augment_chw.cu": ("rgb", augment_chw, FLOAT),
    "row_gain_cub.cu": ("gray", row_gain_cub, FLOAT),
    "plasma.cu": ("rgba", plasma, ONE_LEVEL),
}
