import ctypes
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import numpy
import pytest
from arrays import library, to_numpy

import texeltap

RANDOM = numpy.random.default_rng(1)


def box(array):
    """The 3x3 mean of a picture whose first two axes are its rows and columns."""
    padded = numpy.pad(array.astype("f8"), [(1, 1), (1, 1)] + [(0, 0)] * (array.ndim - 2), "edge")
    return sum(padded[y : y + array.shape[0], x : x + array.shape[1]] for y in range(3) for x in range(3)) / 9


@pytest.mark.parametrize("dtype, tolerance", [("u1", 1), ("f2", 1e-3), ("f4", 1e-5)])
def test_gives_the_kind_and_type_that_it_took(place, dtype, tolerance):
    for shape in [(32, 64), (32, 64, 1), (21, 37, 3), (32, 64, 4)]:
        array = (RANDOM.random(shape) * (255 if dtype == "u1" else 1)).astype(dtype)
        given = place(array)
        result = texeltap.Stack("box:radius=1")(given)
        assert type(result) is type(given) and result.dtype == given.dtype
        assert getattr(result, "device", None) == getattr(given, "device", None)
        numpy.testing.assert_allclose(to_numpy(result), box(array), atol=tolerance)


def test_takes_slices_chw_batches_and_inputs(place):
    whole = RANDOM.random((2, 3, 40, 50), "f4")
    weights = RANDOM.random((12, 21), "f4")
    result = texeltap.Stack("box:radius=1", "multiply:with=w")(place(whole)[:, :, 5:29:2, 9:30], w=place(weights))
    for entry, picture in zip(to_numpy(result), whole[:, :, 5:29:2, 9:30], strict=True):
        numpy.testing.assert_allclose(entry, box(picture.transpose(1, 2, 0)).transpose(2, 0, 1) * weights, atol=1e-5)


def test_the_result_can_have_another_shape_and_type(place):
    labels = place(RANDOM.integers(-500, 500, (7, 9, 11)))
    numpy.testing.assert_array_equal(to_numpy(texeltap.Stack()(labels)), to_numpy(labels).astype("f4"))
    assert texeltap.Stack("colormap", "resize:width=5,height=6")(labels[0]).shape == (6, 5, 3)
    assert texeltap.Stack("grayscale")(labels[:3]).shape == (1, 9, 11)
    assert texeltap.Stack("crop:width=2", axes="chw")(labels[:3, :, :4]).shape == (3, 9, 2)


def test_an_input_joins_a_batch_only_with_as_many_axes(place):
    batch, colour = RANDOM.random((3, 3, 8, 9), "f4"), RANDOM.random((3, 8, 9), "f4")
    stack = texeltap.Stack("multiply:with=w")
    for weights in [colour, batch, batch[:, :1]]:
        numpy.testing.assert_allclose(to_numpy(stack(place(batch), w=place(weights))), batch * weights, atol=1e-6)


def test_each_stack_has_its_own_past(place):
    left, right = texeltap.Stack("frame-difference"), texeltap.Stack("frame-difference")
    for step in range(2):
        frames = [place(numpy.full((5, 5), step * speed, "f4")) for speed in (0.25, 0.5)]
        changes = [to_numpy(stack(frame))[0, 0] for stack, frame in zip((left, right), frames, strict=True)]
        texeltap.Stack("box")(frames[0])
    assert changes == [0.25, 0.5]


def test_takes_and_gives_opencvs_order():
    red = numpy.tile(numpy.array([0, 0, 1], "f4"), (5, 5, 1))
    assert texeltap.Stack("grayscale", bgr=True)(red)[0, 0, 0] == pytest.approx(0.2126)
    numpy.testing.assert_array_equal(pickle.loads(pickle.dumps(texeltap.Stack(bgr=True)))(red), red)


def test_takes_flipped_cupy_arrays():
    array = RANDOM.random((9, 11), "f4")
    numpy.testing.assert_array_equal(texeltap.Stack()(library("cupy").asarray(array)[::-1]).get(), array[::-1])


def test_works_in_a_child_of_fork_after_its_parent_has():
    array, stack = RANDOM.random((700, 700), "f4"), texeltap.Stack("median")
    expected = stack(array)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        numpy.testing.assert_array_equal(pool.apply_async(stack, [array]).get(timeout=30), expected)


def test_takes_numpy_arrays_as_people_have_them():
    array = RANDOM.random((9, 11), "f4")
    frozen = array.copy()
    frozen.flags.writeable = False
    for odd in [
        array[::-1, ::-1],
        array.T,
        frozen,
        array.astype(">f4"),
        numpy.broadcast_to(array[0], (9, 11)),
        array > 0.5,
    ]:
        numpy.testing.assert_allclose(texeltap.Stack("box:radius=1")(odd), box(odd), atol=1e-5)


def test_follows_the_current_stream_and_takes_gradients_and_bfloat16():
    torch = library("torch")
    stack = texeltap.Stack("exposure:stops=1")
    with torch.cuda.stream(torch.cuda.Stream()):
        for value in range(5):
            torch.cuda._sleep(20_000_000)
            tensor = torch.full((512, 512), float(value), device="cuda", dtype=torch.bfloat16, requires_grad=True)
            assert stack(tensor).mean().item() == 2 * value


def test_pickles_with_its_values_and_alpha():
    stack = texeltap.Stack("exposure", alpha="straight")
    stack.set("exposure.stops", 1)
    assert pickle.loads(pickle.dumps(stack))(numpy.ones((5, 5, 4), "f4"))[0, 0].tolist() == [2, 2, 2, 1]
    assert texeltap.Stack.load("golden-hour")(numpy.zeros((5, 5, 3), "u1")).shape == (5, 5, 3)


def test_releases_the_gil():
    array, stack = RANDOM.random((500, 500), "f4"), texeltap.Stack("nlm:search=6")
    arguments = (stack._stack, (array, []), (array.copy(), []), {}, 0, 0)
    run, steps = texeltap._native.Processor().run, []

    def work():
        run(*arguments)
        steps.append("worked")

    before = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So that this thread goes on only if the other lets go by itself.
    try:
        thread = threading.Thread(target=work)
        thread.start()
        steps.append("went on")
        thread.join()
    finally:
        sys.setswitchinterval(before)
    assert steps == ["went on", "worked"]


def test_names_what_is_wrong():
    stack = texeltap.Stack("box")
    for attempt, kind, words in [
        (lambda: texeltap.Stack("boxx"), ValueError, "did you mean 'box'"),
        (lambda: stack.set("box.radius", float("nan")), ValueError, "radius"),
        (lambda: stack([[1.0]]), TypeError, "a list is no"),
        (lambda: texeltap.Stack("nlm")(numpy.zeros((20, 20, 8))), ValueError, "8 channels, and nlm takes at most 4"),
        (lambda: stack(numpy.zeros((5, 5)), sigma=2), TypeError, "no stage of this stack reads an input called 'sigma'"),
        (lambda: stack(numpy.zeros((5, 5)), out=numpy.zeros((5, 6), "f4")), ValueError, r"\(5, 5\), and out \(5, 6\)"),
        (lambda: stack(numpy.zeros((5, 5)), out=numpy.zeros((5, 5), "i4")), ValueError, "a result is written as"),
        (lambda: stack(numpy.zeros((5, 5)), out=numpy.zeros((5, 5), ">f4")), ValueError, "byte order"),
        (lambda: stack(numpy.zeros((5, 5)), out=numpy.broadcast_to(0.0, (5, 5))), ValueError, "must be writeable"),
        (lambda: stack(numpy.zeros(5)), ValueError, "not an image"),
        (lambda: stack(numpy.zeros((0, 5))), ValueError, "no pixels"),
        (lambda: stack(numpy.zeros((5, 5), "c8")), ValueError, "not plain numbers"),
        (lambda: texeltap.show(numpy.zeros((5, 5)), "a\nb"), ValueError, "one line"),
    ]:
        with pytest.raises(kind, match=words):
            attempt()


def test_the_dask_example(tmp_path):
    (tmp_path / "in").mkdir()
    pictures = {f"{number}.npy": RANDOM.integers(0, 255, (40, 50, 3), "u1") for number in range(5)}
    for name, picture in pictures.items():
        numpy.save(tmp_path / "in" / name, picture)
    example = Path(__file__).parents[2] / "examples" / "dask_folder.py"
    subprocess.run([sys.executable, example, "in", "out"], cwd=tmp_path, check=True, timeout=120)
    for name, picture in pictures.items():
        numpy.testing.assert_array_equal(
            numpy.load(tmp_path / "out" / name), texeltap.Stack("median", "unsharp")(picture)
        )


def test_writes_into_out_also_over_the_source(place):
    array = RANDOM.random((4, 3, 20, 24), "f4")
    stack = texeltap.Stack("box:radius=1", "invert")
    expected = to_numpy(stack(place(array)))
    out = place(numpy.zeros((4, 3, 20, 25), "f2"))
    part = out[..., 1:]
    assert stack(place(array), out=part) is part
    numpy.testing.assert_allclose(to_numpy(out)[..., 1:], expected, atol=1e-3)
    assert not to_numpy(out)[..., 0].any()

    whole = place(numpy.concatenate([array, array[:1]]))
    stack(whole[:4], out=whole[1:])
    numpy.testing.assert_allclose(to_numpy(whole)[1:], expected, atol=1e-6)


def test_an_input_called_out_is_still_an_input():
    array = RANDOM.random((9, 11), "f4")
    numpy.testing.assert_array_equal(texeltap.Stack("multiply:with=out")(array, out=array.copy()), array * array)


def test_channelwise_stacks_take_any_number_of_channels(place):
    array = RANDOM.random((20, 24, 9), "f4")
    stack = texeltap.Stack("box:radius=1", "multiply:with=w", axes="hwc")
    numpy.testing.assert_allclose(to_numpy(stack(place(array), w=place(array))), box(array) * array, atol=1e-5)
    weights = array[..., :1].copy()
    numpy.testing.assert_allclose(to_numpy(stack(place(array), w=place(weights))), box(array) * weights, atol=1e-5)


def test_a_new_value_can_change_the_results_shape():
    stack, array = texeltap.Stack("resize:width=5"), numpy.zeros((10, 10), "u1")
    assert stack(array).shape == (5, 5)
    stack.set("resize.width", 7)
    assert stack(array).shape == (7, 7)


def test_prepare_writes_nothing_and_is_no_frame(place):
    stack, out = texeltap.Stack("frame-difference"), place(numpy.full((5, 5), 7, "f4"))
    stack(place(numpy.full((5, 5), 0.25, "f4")))
    stack.prepare(place(numpy.ones((5, 5), "f4")), out=out)
    assert to_numpy(out)[0, 0] == 7
    assert to_numpy(stack(place(numpy.full((5, 5), 0.75, "f4"))))[0, 0] == 0.5


def test_refuses_an_array_on_another_kind_of_device():
    class OnRocm:
        shape, dtype = (4, 4), "float32"

        def __dlpack__(self, **_):
            raise AssertionError("its memory must not be asked for")

        def __dlpack_device__(self):
            return 10, 0

    for call in (texeltap.Stack(), texeltap.show):
        with pytest.raises(ValueError, match="ROCm"):
            call(OnRocm())


def test_refuses_a_cuda_array_whose_memory_cuda_does_not_know():
    host = numpy.zeros((4, 4), "float32")

    class OnCuda:
        shape, dtype = host.shape, host.dtype

        def __dlpack__(self, **_):
            capsule = host.__dlpack__()
            pointer = ctypes.pythonapi.PyCapsule_GetPointer
            pointer.restype, pointer.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
            ctypes.c_int.from_address(pointer(capsule, b"dltensor") + 8).value = 2
            return capsule

        def __dlpack_device__(self):
            return 2, 0

    with pytest.raises(ValueError, match="on a CUDA device, but"):
        texeltap.show(OnCuda())
    with pytest.raises(ValueError, match="on a CUDA device, but"):
        texeltap.Stack()(OnCuda(), out=host.copy())


@pytest.mark.parametrize("kind", ["numpy", "torch"])
@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_refuses_integers_that_floats_would_change(kind, dtype):
    place = (lambda array: library("torch").from_numpy(array).cuda()) if kind == "torch" else numpy.asarray
    ids = numpy.full((3, 40, 50), -(2**30), dtype)
    ids[2, 39, 48] = 2**24 + 1
    with pytest.raises(ValueError, match="f32 would change"):
        texeltap.Stack("flip")(place(ids)[..., ::2])
    assert (texeltap.Stack("flip")(place(ids)[..., 1::2]) == -(2**30)).all()


def test_takes_tensors_as_people_have_them():
    torch = library("torch")
    stack = texeltap.Stack("exposure:stops=-1", "gaussian:sigma=1", "unsharp")
    batch = torch.rand(5, 3, 30, 33, device="cuda")
    for odd in [
        batch[..., 1:],
        batch[::2, :, 3:, :-1],
        batch.contiguous(memory_format=torch.channels_last),
        batch[:1].expand(4, -1, -1, -1),
        batch.transpose(2, 3),
        batch.double(),
        batch.bfloat16(),
        torch.rand(70_000, 1, 5, 6, device="cuda")[..., 1:],
    ]:
        torch.testing.assert_close(stack(odd), stack(odd.float().contiguous()), rtol=0, atol=1e-6)
        torch.testing.assert_close(stack(odd)[-1].cpu(), stack(odd[-1].cpu()), rtol=0, atol=1e-5)
    for device in ("cuda", "cpu"):
        out = torch.empty_like(batch, dtype=torch.bfloat16, device=device)
        assert torch.equal(texeltap.Stack()(batch, out=out).cuda(), batch.bfloat16())


def test_autograd_notices_that_out_has_changed():
    torch = library("torch")
    weight, saved = torch.ones(8, 8, device="cuda", requires_grad=True), torch.ones(8, 8, device="cuda")
    loss = (weight * saved).sum()
    texeltap.Stack("invert")(saved, out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with pytest.raises(ValueError, match="requires a gradient"):
        texeltap.Stack()(saved, out=weight)


def test_a_prepared_stack_is_captured_and_the_graph_outlives_it():
    torch = library("torch")
    stages = "bilateral:sigma_color=0.4", "gaussian:sigma=9", "equalize"
    stack, batch = texeltap.Stack(*stages), torch.zeros(6, 3, 64, 80, device="cuda")
    stack.prepare(batch)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = stack(batch)
    del stack
    for _ in range(2):
        expected = texeltap.Stack(*stages)(batch.uniform_())
        texeltap.Stack("open:radius=20")(torch.rand(40, 3, 256, 256, device="cuda"))  # It outgrows the scratch.
        graph.replay()
        assert torch.equal(result, expected)


def test_gives_the_same_bytes_whatever_the_cache_holds(tmp_path):
    library("torch")
    program = (
        "import hashlib, numpy, texeltap; a = numpy.random.default_rng(1).random((90, 120, 3), 'f4');"
        "print(hashlib.sha256(texeltap.Stack('levels:gamma=2', 'gaussian', 'vignette')(a)).hexdigest())"
    )

    def digest(cache):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
        return subprocess.run([sys.executable, "-c", program], env=environment, check=True, capture_output=True).stdout

    cold, warm = digest(tmp_path), digest(tmp_path)
    (entry,) = (tmp_path / "texeltap" / "kernels").iterdir()
    entry.write_bytes(entry.read_bytes()[:-100])
    assert cold == warm == digest(tmp_path) == digest(entry)


def test_a_preset_never_captures_the_screen(tmp_path):
    preset = tmp_path / "p.json"
    preset.write_text('{"version": 1, "inputs": {"s": "screen:"}, "stages": [{"filter": "invert", "from": "s"}]}')
    stack = texeltap.Stack.load(preset)
    zeros = numpy.zeros((5, 5), numpy.uint8)
    with pytest.raises((RuntimeError, ValueError), match="would capture screen:"):
        stack(zeros)
    assert (stack(zeros, s=zeros) == 255).all()


def test_is_saved_read_and_printed(tmp_path):
    stack = texeltap.Stack("gaussian:sigma=2", "median:radius=2", bgr=True)
    stack.set("gaussian.sigma", 1.5)
    assert [stack.get(name) for name in ("gaussian.sigma", "median.radius")] == [1.5, 2]
    assert repr(stack) == "texeltap.Stack('gaussian:sigma=1.5', 'median:radius=2', bgr=True)"
    stack.save(tmp_path / "look.json")
    picture = RANDOM.random((9, 8, 3), "f4")
    numpy.testing.assert_array_equal(texeltap.Stack.load(tmp_path / "look.json")(picture), stack(picture))
    with pytest.raises(ValueError, match="sigma"):
        stack.get("gaussian.sgima")


def test_a_kernel_file_gets_the_time(tmp_path):
    (tmp_path / "k.cu").write_text(
        "struct F { Time time; static constexpr void describe(auto& param) { param(&F::time); }"
        "TT_HD Rgba operator()(Rgba) const { return {time.seconds, float(time.frame), 0, 1}; } };"
    )
    stack = texeltap.Stack(str(tmp_path / "k.cu"))
    blank = numpy.zeros((2, 2, 3), "f4")
    times = [stack(blank)[0, 0, :2] for _ in range(2)]
    stack.set_time(3, 7)
    times.append(stack(blank)[0, 0, :2])
    stack.reset()
    times.append(stack(blank)[0, 0, :2])
    numpy.testing.assert_allclose(times, [[0, 0], [1 / 60, 1], [3, 7], [0, 0]], atol=1e-6)
