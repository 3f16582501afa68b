import os
import shutil

import pytest
from page import Page
from served import Machine


@pytest.fixture
def machine(tmp_path_factory):
    made = Machine(tmp_path_factory.mktemp("served"))
    yield made
    made.shut_down()


@pytest.fixture
def browser(machine):
    """Gives a function that opens a URL in Chromium."""
    if "TEXELTAP_REQUIRE_GPU" in os.environ and not shutil.which("chromedriver"):
        pytest.skip("this machine has no Chromium")
    pages = []

    def open_page(url, **options):
        pages.append(Page(machine.folder / "downloads", **options))
        pages[-1].driver.get(url)
        return pages[-1]

    yield open_page
    for page in pages:
        page.driver.quit()
