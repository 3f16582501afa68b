"""The served viewer in a real browser."""

import io
import re
from pathlib import Path

import numpy
import pytest
from page_client import knobs
from PIL import Image
from relay import Relay
from served import PICTURE, eventually, pixels_of, same_window

Keys = pytest.importorskip("selenium.webdriver").Keys


def test_a_user_adds_a_filter_drags_reads_a_pixel_downloads_and_reconnects(machine, browser):
    Image.new("RGB", (300, 200), (40, 80, 20)).save(machine.folder / "flat.png")
    relay = Relay(machine.serve("flat.png"))
    page = browser(relay.url)
    page.at_rest()
    assert page.driver.title == "flat.png - texeltap"

    page.press("aexposure" + Keys.ENTER)
    eventually(lambda: [stage["filter"] for stage in machine.stages()] == ["exposure"])
    x, y = knobs(page.at_rest())[0]
    page.move(x, y)
    page.actions().click_and_hold().move_by_offset(6, 0).move_by_offset(6, 1).release().perform()
    eventually(lambda: machine.stages()[0].get("params", {}).get("stops"))
    page.move(450, 350)
    page.at_rest()
    stops = machine.stages()[0]["params"]["stops"]
    expected = numpy.round(numpy.array([40, 80, 20]) * 2**stops)
    assert stops > 0 and (page.canvas()[300, 450] == expected).all()

    # The screenshot holds the server's own frame. Its notice comes after it.
    canvas = page.at_rest()
    assert same_window(pixels_of(page.download(Keys.F8, [Keys.CONTROL])), canvas)
    assert (pixels_of(page.download(Keys.F8)) == expected).all()
    page.press("c", [Keys.CONTROL])
    assert [int(number) for number in re.findall(r"\d+", eventually(page.clipboard))] == list(expected)
    assert not page.errors()

    page.run("document.getElementById('screen').width = 1")
    relay.cut()
    eventually(lambda: page.run("return document.getElementById('screen').width") == 1001)
    assert (page.at_rest()[300, 450] == expected).all()
    page.driver.refresh()
    assert (page.at_rest()[300, 450] == expected).all()

    page.press("q", [Keys.ALT])
    eventually(lambda: page.text_of("cover") == "The viewer has quit.")
    assert machine.viewer.wait(30) == 0


def test_it_draws_at_the_devices_pixels_and_marks_what_is_lossy(machine, browser):
    page = browser(machine.serve("scene:320x200"), size=(700, 500), density=2)
    eventually(lambda: not page.text_of("cover") and page.text_of("lossy") == "Lossy")
    page.press(" ")
    assert page.at_rest().shape == (1000, 1400, 3)
    assert numpy.array_equal(pixels_of(io.BytesIO(page.driver.get_screenshot_as_png())), page.canvas())
    page.resize((640, 480))
    eventually(lambda: page.canvas().shape == (480, 640, 3))


def test_a_dropped_file_is_uploaded_and_its_name_stays_text(machine, browser):
    (machine.folder / "in.png").rename(hostile := machine.folder / "<img src=x onerror=alert(1)>.png")
    page = browser(machine.serve(hostile.name))
    page.at_rest()
    assert page.driver.title == f"{hostile.name} - texeltap" and not page.run("return document.images.length")
    large = numpy.random.default_rng(2).integers(0, 256, (900, 800, 3), "u1")
    Image.fromarray(large).save(file := io.BytesIO(), "png")
    page.drop("my noise.png", file.getvalue())
    eventually(lambda: page.driver.title == "my_noise.png - texeltap")
    assert numpy.array_equal(pixels_of(page.download(Keys.F8)), large)


def test_text_is_pasted_and_a_modifier_does_not_stick(machine, browser):
    page = browser(machine.serve("in.png"))
    page.at_rest()
    page.driver.execute_async_script("navigator.clipboard.writeText('invert\\n').then(arguments[0])")
    # The page never sees this Ctrl being released.
    page.run(
        "document.getElementById('keys').dispatchEvent(new KeyboardEvent('keydown', {key: 'Control', ctrlKey: true}))"
    )
    page.press("a")
    page.press("v", [Keys.CONTROL])
    page.press(Keys.ENTER)
    eventually(machine.stages)
    assert numpy.array_equal(pixels_of(page.download(Keys.F8)), 255 - PICTURE)


def test_without_the_right_token_the_page_says_so_and_shows_nothing(machine, browser):
    address = machine.serve("in.png").partition("#")[0]
    page = browser(address)
    eventually(lambda: "lacks its token" in page.text_of("cover"))
    page.driver.get(address + "#token=" + "0" * 32)
    eventually(lambda: "not this viewer's" in page.text_of("cover"))
    assert page.run("return document.getElementById('screen').width") == 0


def test_a_restart_after_a_stall_comes_back_on_the_same_url(machine, browser):
    kernel = (
        "struct Mine {{ static constexpr void describe(auto&) {{}} Rgba operator()(Rgba c) const {{ {} return c; }} }};"
    )
    (machine.folder / "mine.cu").write_text(kernel.format(""))
    page = browser(machine.serve("in.png", "-f", "invert", "-f", "mine.cu", mode="cpu"))  # No GPU is ever stalled.
    page.at_rest()
    assert numpy.array_equal(pixels_of(page.download(Keys.F8)), 255 - PICTURE)
    (machine.folder / "mine.cu").write_text(kernel.format("for (volatile bool on = true; on;) {}"))
    command_line = Path(f"/proc/{machine.viewer.pid}/cmdline")
    eventually(lambda: "--port" not in command_line.read_text())
    assert machine.url.partition("=")[2] not in command_line.read_text() + command_line.with_name("environ").read_text()
    eventually(lambda: page.text_of("cover") == "" and [112, 38, 38] in page.canvas()[:100, 420].tolist())
    assert numpy.array_equal(pixels_of(page.download(Keys.F8)), 255 - PICTURE)
