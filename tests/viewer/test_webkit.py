"""Each tab once more in WebKit, which is the engine of every browser on an iPhone."""

import pytest
from selenium import webdriver

from viewer.browsing import cell

pytestmark = pytest.mark.slow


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
    webkit.find("#answer-all-in").click()
    webkit.expect("#verdict", " beats ")
    webkit.driver.refresh()
    webkit.expect("#drill-score", " of 1 right")
