"""Each tab once more in WebKit, which is the engine of every browser on an iPhone."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from viewer.browsing import cell, program

pytestmark = pytest.mark.slow


class WebKit:
    def __init__(self, driver, path):
        self.driver, self.address = driver, path.as_uri()

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}#{address}")

    def find(self, selector):
        return self.driver.find_element("css selector", f"body[aria-busy=false] {selector}")

    def expect(self, selector, words):
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: words in self.find(selector).text)


@pytest.fixture(scope="module")
def webkit(page_file):
    driver_path, screen_path = program("WebKitWebDriver"), program("Xvfb")
    with subprocess.Popen([screen_path, "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            variables = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(driver_path, env=variables)
            with webdriver.WebKitGTK(service=service) as driver:
                driver.implicitly_wait(20)
                driver.set_window_size(450, 800)
                yield WebKit(driver, page_file)
        finally:
            screen.terminate()


def test_charts_and_back(webkit):
    webkit.open("game=Heads-up")
    webkit.expect("#chart-title", "SB first in, 10 bb: all-in 58.3%")
    webkit.find("#deeper").click()
    webkit.expect("#chart-title", "11 bb")
    webkit.find(cell("chart", "A5s")).click()
    webkit.expect("#chart-hand", "A5s: all-in")
    webkit.driver.back()
    webkit.expect("#chart-title", "10 bb")


def test_pasting_and_painting(webkit):
    webkit.open("tab=breakeven&hand=ATo")
    webkit.find("#paste").send_keys("66+, AT+, A8s+")
    webkit.find("#paste-form button").click()
    webkit.expect("#breakeven-hand", "up to 60.55 bb")
    stroke = webdriver.ActionChains(webkit.driver).click_and_hold(webkit.find(cell("paint", "KQs")))
    stroke.move_to_element(webkit.find(cell("paint", "K9s"))).release().perform()
    webkit.expect("#caller-range", "66+,A8s+,ATo+,K9s+")


def test_the_drill_keeps_its_score(webkit):
    webkit.open("tab=drill&game=9-max")
    webkit.find("#answer-first").click()
    webkit.expect("#verdict", " beats ")
    webkit.driver.refresh()
    webkit.expect("#drill-score", " of 1 right")
