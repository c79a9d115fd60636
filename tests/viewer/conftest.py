import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from pushfold.study.sets.loading import load_set
from pushfold.study.sets.solving import solve_set
from pushfold.study.sets.storage import RESULTS_FILE, write_results
from pushfold.viewer.page import write_viewer
from viewer.browsing import Viewer, program
from viewer.webkit import WebKit, started

HERE = Path(__file__).parent


@pytest.fixture(scope="package")
def page_file(tmp_path_factory):
    """Small sets of every kind, four of them under released names, and one that a release built."""
    out = tmp_path_factory.mktemp("viewer")
    for path in (HERE / "sets").glob("*.toml"):
        write_results(solve_set(load_set(str(path))), out / path.stem / RESULTS_FILE)
    (out / "names" / "names.pdf").touch()
    shutil.copytree(HERE.parent / "release" / "stored", out / "released")
    return write_viewer(out)


@pytest.fixture(scope="package")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def viewer_on(browser, page_file):
    """Makes viewers, by default on a phone. An error or a request for a file fails the test."""
    made = []

    def make(width=390, height=664, **options):
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, has_touch=True, **options)
        made.append(Viewer(context.new_page(), page_file))
        return made[-1]

    yield make
    for viewer in made:
        viewer.page.context.close()
    assert [problem for viewer in made for problem in viewer.problems] == []


@pytest.fixture
def viewer(viewer_on):
    return viewer_on()


@pytest.fixture(scope="package")
def webkit_driver():
    with started() as driver:
        yield driver


@pytest.fixture
def webkit(webkit_driver, page_file):
    return WebKit(webkit_driver, page_file)


@pytest.fixture(params=["viewer", "webkit"], ids=["chromium", "webkit"])
def phone(request):
    """Chromium with touch, and then WebKit."""
    return request.getfixturevalue(request.param)
