"""The vision filters against OpenCV, SciPy and flip-evaluator. With `place`, a batch runs on each kind of array."""

import cv2
import numpy
import pytest
from arrays import library, to_numpy
from numpy.testing import assert_allclose, assert_array_equal
from scipy import interpolate, ndimage

import texeltap

RANDOM = numpy.random.default_rng(23)
BORDERS = ["clamp", "mirror", "wrap", "zero"]


@pytest.fixture(autouse=True)
def reseed():
    RANDOM.bit_generator.state = numpy.random.default_rng(23).bit_generator.state


def noise(*shape):
    return RANDOM.random(shape, "f4")


def blobs(height, width, sigma, share):
    smooth = ndimage.gaussian_filter(noise(height, width), sigma)
    return (smooth > numpy.quantile(smooth, 1 - share)).astype("u1")


def run(place, stages, items, **inputs):
    """Runs the items as one batch, and gives each result in the shape of a lone picture."""

    def batch(arrays):
        return place(numpy.stack([numpy.atleast_3d(array) for array in arrays]))

    stack = texeltap.Stack(*([stages] if isinstance(stages, str) else stages), axes="hwc")
    results = to_numpy(stack(batch(items), **{name: batch(arrays) for name, arrays in inputs.items()}))
    return results[..., 0] if results.shape[-1] == 1 else results


def test_normalize_by_figures_gives_floats(place):
    items = [(noise(9, 12, 3) * 255).astype("u1") for _ in range(2)]
    results = run(place, "normalize:mean=0.485 0.456 0.406,deviation=0.229 0.224 0.225", items)
    assert_allclose(results, (numpy.array(items) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225], atol=1e-5)


@pytest.mark.parametrize("low, high", [(0, 100), (1, 99), (0, 37.5), (50, 100)])
@pytest.mark.parametrize("shape", [(301, 523, 3), (1, 7), (70, 1, 4)])
def test_normalize_by_each_items_own_percentiles(place, low, high, shape):
    items = [RANDOM.standard_cauchy(shape).astype("f4"), noise(*shape) * 3 + 1000, noise(*shape).round(1)]
    items[0].flat[:2] = numpy.nan, numpy.inf
    for item, result in zip(items, run(place, f"normalize:low={low},high={high}", items), strict=True):
        first, last = numpy.percentile(item[numpy.isfinite(item)].astype("f8"), [low, high]).astype("f4")
        assert_allclose(result, (item - first) / (last - first), rtol=1e-4, atol=1e-4)


def test_normalize_makes_a_constant_zero(place):
    assert not run(place, "normalize", [numpy.full((5, 6), 7, "f4")]).any()


@pytest.mark.parametrize("pattern", ["rggb", "grbg", "gbrg", "bggr"])
def test_demosaic(place, pattern):
    mosaic = noise(37, 150)
    colours = numpy.tile(numpy.array(list(pattern)).reshape(2, 2), (19, 75))[:37]
    # The filters of figure 2 in Malvar, He and Cutler's paper.
    green = [[0, 0, -1, 0, 0], [0, 0, 2, 0, 0], [-1, 2, 4, 2, -1], [0, 0, 2, 0, 0], [0, 0, -1, 0, 0]]
    in_row = [[0, 0, 0.5, 0, 0], [0, -1, 0, -1, 0], [-1, 4, 5, 4, -1], [0, -1, 0, -1, 0], [0, 0, 0.5, 0, 0]]
    opposite = [[0, 0, -1.5, 0, 0], [0, 2, 0, 2, 0], [-1.5, 0, 6, 0, -1.5], [0, 2, 0, 2, 0], [0, 0, -1.5, 0, 0]]
    filtered = [
        ndimage.correlate(mosaic, numpy.divide(kernel, 8), mode="mirror")
        for kernel in (green, in_row, numpy.transpose(in_row), opposite)
    ]
    result = run(place, f"demosaic:pattern={pattern}", [mosaic])[0]
    assert_allclose(result[..., 1], numpy.where(colours == "g", mosaic, filtered[0]), atol=1e-5)
    for channel, own in ((0, colours == "r"), (2, colours == "b")):
        places = [own, own.any(1, keepdims=True) & ~own, own.any(0, keepdims=True) & ~own]
        assert_allclose(result[..., channel], numpy.select(places, [mosaic, *filtered[1:3]], filtered[3]), atol=1e-5)

    shorts = (mosaic * 65535).astype("u2")
    code = getattr(cv2, f"COLOR_Bayer{pattern[:1:-1].upper()}2RGB")  # OpenCV names the second row, backwards.
    bilinear = run(place, f"demosaic:pattern={pattern},method=bilinear", [(shorts / 65535).astype("f4")])[0]
    assert_allclose(bilinear[1:-1, 1:-1] * 65535, cv2.cvtColor(shorts, code)[1:-1, 1:-1], atol=0.6)


@pytest.mark.parametrize("guide_shape", [(90, 110), (90, 110, 3), None])
@pytest.mark.parametrize("radius", [1, 4, 17])
def test_guided(place, guide_shape, radius):
    if not hasattr(cv2, "ximgproc"):
        pytest.skip("this OpenCV has no guided filter")
    image = noise(90, 110, 3)
    guide = noise(*guide_shape) if guide_shape else image
    stage = f"guided:radius={radius},epsilon=0.02"
    result = run(place, stage + ",with=g", [image], g=[guide]) if guide_shape else run(place, stage, [image])
    inner = (slice(2 * radius, -2 * radius),) * 2  # OpenCV's border repeats the edge pixel.
    assert_allclose(result[0][inner], cv2.ximgproc.guidedFilter(guide, image, radius, 0.02)[inner], atol=1e-4)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("radius", [3, 13, 32, 40])
def test_guided_bytes_keep_their_accuracy_at_a_small_epsilon(place, channels, radius):
    def smooth(*shape):
        return (128 + 400 * (ndimage.gaussian_filter(noise(*shape), (3, 3, 0)) - 0.5)).astype("u1")

    def mean(values):
        return ndimage.uniform_filter(values, (2 * radius + 1, 2 * radius + 1, 1), mode="mirror")

    image, guide = smooth(150, 420, channels), smooth(150, 420, 1)
    p, i = image / 255, guide / 255
    slopes = (mean(p * i) - mean(p) * mean(i)) / (mean(i * i) - mean(i) ** 2 + 1e-5)
    expected = 255 * (mean(slopes) * i + mean(mean(p) - slopes * mean(i)))
    result = run(place, f"guided:radius={radius},epsilon=0.00001,with=g", [image], g=[guide])[0]
    assert_allclose(numpy.atleast_3d(result), expected, atol=0.6)


def test_a_colour_guide_stays_whole_for_planes(place):
    image = noise(20, 24, 3)
    planes = to_numpy(texeltap.Stack("guided")(place(numpy.ascontiguousarray(image.transpose(2, 0, 1)))))
    assert_allclose(planes.transpose(1, 2, 0), run(place, "guided", [image])[0], atol=1e-4)


@pytest.mark.parametrize("count", [2, 3, 4, 9, 16])
def test_curves_are_scipys_pchip(place, count):
    def curve():
        xs = numpy.sort(RANDOM.choice(26, count, replace=False)) / 25  # Steeper ones amplify rounding.
        ys = noise(count).astype("f8").round(2)
        spline = interpolate.PchipInterpolator(xs, ys)
        return "; ".join(f"{x} {y}" for x, y in zip(xs, ys, strict=True)), lambda v: spline(v.clip(xs[0], xs[-1]))

    image = noise(40, 50, 3)
    (of_all, through_all), (of_green, through_green) = curve(), curve()
    expected = image.astype("f8")
    expected[..., 1] = through_green(expected[..., 1])
    assert_allclose(run(place, f"curves:points={of_all},green={of_green}", [image])[0], through_all(expected), atol=1e-4)


def test_curves_keep_what_lies_outside_the_unit_range(place):
    assert_allclose(run(place, "curves:points=0 0.2; 1 0.7", [numpy.array([[-1, 3]], "f4")])[0], [[-0.8, 2.7]], 1e-6)


def test_otsu(place):
    items = [(noise(60, 70, 3) ** power * 255).astype("u1") for power in (0.5, 3)]
    for item, result in zip(items, run(place, "threshold:method=otsu", items), strict=True):
        planes = [cv2.threshold(plane, 0, 255, cv2.THRESH_OTSU)[1] for plane in cv2.split(item)]
        assert_array_equal(result, cv2.merge(planes))
    classes = blobs(40, 50, 2, 0.3)
    assert_array_equal(run(place, "threshold:method=otsu", [classes * numpy.float32(50) + noise(40, 50) - 300])[0], classes)


def test_adaptive_threshold(place):
    image = noise(50, 61)
    margins = image - (ndimage.uniform_filter(image, 9, mode="nearest") - 0.05)
    result = run(place, "threshold:method=adaptive,radius=4,offset=0.05", [image])[0]
    assert_array_equal(result[abs(margins) > 1e-5], margins[abs(margins) > 1e-5] > 0)


@pytest.mark.parametrize("height, width", [(1, 1), (1, 40), (300, 1), (257, 33), (530, 611)])
def test_distance_is_exact(place, height, width):
    items = [blobs(height, width, sigma, share) for sigma, share in ((0, 0.5), (0, 0.9999), (12, 0.8), (0, 0.99))]
    for item in items:
        item.flat[RANDOM.integers(item.size)] = 0
    for item, result in zip(items, run(place, "distance", items), strict=True):
        assert_array_equal(result, ndimage.distance_transform_edt(item).astype("f4"))
    assert numpy.isposinf(run(place, "distance", [numpy.ones((height, width), "u1")])).all()


def test_distance_at_the_longest_side(place):
    for shape in ((2, 32768), (32768, 2)):
        mask = numpy.ones(shape, "u1")
        mask[0, 0] = 0
        assert_allclose(run(place, "distance", [mask])[0], ndimage.distance_transform_edt(mask), rtol=1e-7)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("height, width", [(1, 1), (1, 70), (70, 1), (64, 64), (530, 611)])
def test_components_are_labelled_in_raster_order(place, connectivity, height, width):
    items = [blobs(height, width, sigma, share) for sigma, share in ((0, 0.59), (0, 0.4), (3, 0.5), (0, 1), (0, 0))]
    for item, result in zip(items, run(place, f"components:connectivity={connectivity}", items), strict=True):
        assert_array_equal(result, ndimage.label(item, ndimage.generate_binary_structure(2, connectivity // 4))[0])


def test_components_takes_as_many_regions_as_floats_can_label(place):
    board = numpy.zeros((4097, 8192), "u1")
    board[0:-1:2, ::2] = board[1::2, 1::2] = 1
    assert run(place, "components:connectivity=4", [board]).max() == 2**24
    board[-1, 0] = 1
    with pytest.raises(RuntimeError, match=r"more than 2\^24 regions"):
        run(place, "components:connectivity=4", [board])


@pytest.mark.parametrize("shape", [(1, 1), (48, 60, 3), (37, 101), (14, 1, 4), (1, 9, 2)])
def test_spectrum(place, shape):
    items = [noise(*shape), noise(*shape)]
    for item, result in zip(items, run(place, "spectrum", items), strict=True):
        transform = numpy.fft.fftshift(numpy.fft.fft2(item, axes=(0, 1)), axes=(0, 1))
        assert_allclose(result, numpy.log1p(abs(transform)), atol=1e-3)


def test_laplacian(place):
    image = noise(20, 30)
    assert_allclose(run(place, "laplacian", [image])[0], ndimage.laplace(image, mode="nearest"), atol=1e-5)
    around = ndimage.uniform_filter(image, 3, mode="wrap")
    assert_allclose(run(place, "laplacian:neighbours=8,border=wrap", [image])[0], 9 * (around - image), atol=1e-5)


@pytest.mark.parametrize("border, mode", [("clamp", "edge"), ("mirror", "reflect"), ("wrap", "wrap"), ("zero", None)])
def test_pad(place, border, mode):
    image = noise(5, 7, 3)
    margins = [(2, 13), (3, 2), (0, 0)]
    expected = numpy.pad(image, margins, mode) if mode else numpy.pad(image, margins, constant_values=-2)
    if border == "wrap":  # NumPy before 1.25 wraps a margin wrongly if it is wider than the image.
        expected = image[numpy.arange(-2, 18) % 5][:, numpy.arange(-3, 9) % 7]
    assert_array_equal(run(place, f"pad:size=2,left=1,bottom=11,border={border},value=-2", [image])[0], expected)


def test_noise_is_seeded_and_has_its_deviation(place):
    grey = [numpy.full((200, 300, 3), 0.5, "f4")]
    for kind, kurtosis in (("gaussian", 3), ("uniform", 1.8)):
        added = run(place, f"noise:amount=0.1,type={kind}", grey)[0] - 0.5
        assert_allclose([added.mean(), added.std(), (added**4).mean() / 1e-4 / kurtosis], [0, 0.1, 1], 0.03, 1e-3)
        other_seed = run(place, f"noise:amount=0.1,type={kind},seed=1", grey)[0] - 0.5
        for other in (other_seed, *(numpy.roll(added, 1, axis) for axis in range(3))):
            assert abs((added * other).mean()) < 1e-4
    assert_array_equal(run(place, "noise:seed=7", grey), run(place, "noise:seed=7", grey))
    specks = run(place, "noise:type=salt-pepper,amount=0.2,channels=same", grey)[0]
    assert_allclose([(specks == level).all(2).mean() for level in (0, 0.5, 1)], [0.1, 0.8, 0.1], atol=0.01)


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("radius", [0, 1, 2, 9, 33])
def test_a_disc(place, border, radius):
    image = noise(23, 90) - 0.999
    rows, columns = numpy.ogrid[-radius : radius + 1, -radius : radius + 1]
    disc = (rows**2 + columns**2 <= radius**2).astype("u1")
    padded = numpy.pad(image, radius, {"clamp": "edge", "mirror": "reflect", "zero": "constant"}.get(border, border))
    for name, peer in (("dilate", cv2.dilate), ("erode", cv2.erode)):
        expected = peer(padded, disc)[radius : radius + 23, radius : radius + 90]
        assert_array_equal(run(place, f"{name}:shape=disc,radius={radius},border={border}", [image])[0], expected)


def test_resize_takes_another_images_size(place):
    image = noise(20, 30, 3)
    result = run(place, "resize:like=other", [image], other=[noise(45, 31)])
    assert_array_equal(result, run(place, "resize:width=31,height=45", [image]))


@pytest.mark.parametrize("ppd", [67.0206, 20, 150])
def test_flip_error(place, ppd):
    flip = pytest.importorskip("flip_evaluator")
    reference = ndimage.zoom(noise(10, 13, 3), (8, 8, 1), order=0)
    blurred = ndimage.gaussian_filter(reference, (1.5, 1.5, 0))
    tests = [blurred, (reference + noise(80, 104, 3) * 0.1).clip(0, 1), 1 - reference, reference]
    results = run(place, f"flip-error:with=r,ppd={ppd}", tests, r=[reference] * 4)
    for test, result in zip(tests, results, strict=True):
        expected = flip.evaluate(reference, test, "LDR", applyMagma=False, parameters={"ppd": float(ppd)})[0]
        assert_allclose(result, expected[..., 0], atol=1e-3)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("r - g", lambda c, **_: c[..., 0] - c[..., 1]),
        ("-c^2 + 2**-1 * 2^3^0.5", lambda c, **_: -(c**2) + 0.5 * 2**3**0.5),
        ("1 - 2 - 3 / 4 / 5 + c * 0", lambda c, **_: -1.15 + c * 0),
        ("(x - 7) % 5 + y / height + width", lambda x, y, **_: (x - 7) % 5 + y / 11 + 14),
        ("r > .5 && !(g > .5) || b >= .9 ? pi : 1e-1", lambda c, **_: numpy.where(
            (c[..., 0] > 0.5) & (c[..., 1] <= 0.5) | (c[..., 2] >= 0.9), numpy.pi, 0.1)),
        ("rgb(b, luma(c), max(w, k)),k=0.4", lambda c, w, **_: numpy.dstack(
            [c[..., 2], c @ [0.2126, 0.7152, 0.0722], numpy.maximum(w, 0.4)])),
        ("clamp(mix(c, source.g, w), 0.2, 0.8)", lambda c, w, **_: (c + (c[..., 1:2] - c) * w[..., None]).clip(0.2, 0.8)),
        ("atan2(sin(c), cos(c)) + tan(c) + log(exp(c)) + sqrt(c)", lambda c, **_: 2 * c + numpy.tan(c) + c**0.5),
        ("floor(r * 4) + ceil(g * 4) + round(b * 4) + sign(-r) + isnan(log(-r))", lambda c, **_: (
            numpy.floor(c[..., 0] * 4) + numpy.ceil(c[..., 1] * 4) + (c[..., 2] * 4).round())),
    ],
)  # fmt: skip
def test_expressions(place, text, expected):
    image, weights = noise(11, 14, 3), noise(11, 14)
    y, x = numpy.mgrid[:11, :14]
    result = run(place, f"expr:value={text}", [image], **({"w": [weights]} if ", w)" in text or "(w," in text else {}))
    assert_allclose(result[0], expected(c=image, w=weights, x=x, y=y), atol=1e-5)


def test_images_named_like_channels_are_images_or_an_error(place):
    a, b = noise(5, 6, 3), noise(5, 6, 3)
    assert_array_equal(run(place, "expr:value=abs(a - b) > 0.1", [a], a=[a], b=[b])[0], abs(a - b) > 0.1)
    with pytest.raises(ValueError, match=r"column 5 .*'b' is an input or a stage, but 'a' is a channel"):
        run(place, "expr:value=abs(a - b)", [a], b=[b])


def test_an_expression_takes_any_number_of_channels(place):
    features = noise(7, 5, 6)
    assert_allclose(to_numpy(texeltap.Stack("expr:value=c*c-1", axes="chw")(place(features))), features**2 - 1, atol=1e-6)


def test_a_graph_cannot_capture_a_spectrum():
    torch = library("torch")
    stack, image = texeltap.Stack("spectrum"), torch.zeros(8, 8, device="cuda")
    stack(image)
    with pytest.raises(RuntimeError, match="cannot be captured"), torch.cuda.graph(torch.cuda.CUDAGraph()):
        stack(image)
