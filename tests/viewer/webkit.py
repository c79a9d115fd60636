"""WebKit, which is Safari's engine, behind the same few calls as `browsing.Viewer`."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from viewer.browsing import address_of, program


@contextmanager
def started():
    driver_path, screen_path = program("WebKitWebDriver"), program("Xvfb")
    with subprocess.Popen([screen_path, "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            variables = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(driver_path, env=variables)
            with webdriver.WebKitGTK(service=service) as driver:
                driver.implicitly_wait(20)
                yield driver
        finally:
            screen.terminate()


class WebKit:
    def __init__(self, driver, path):
        self.driver, self.address = driver, address_of(path)
        self.resize(450, 800)
        self.open("").run("localStorage.clear()")

    def resize(self, width, height):
        self.driver.set_window_size(width, height)

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}#{address}")
        return self.settled()

    def find(self, selector):
        within = selector[4:] if selector.startswith("body") else f" {selector}"
        return self.driver.find_element("css selector", f"[aria-busy=false]{within}")

    def settled(self):
        self.find("main")
        return self

    def expect(self, selector, words):
        WebDriverWait(self.driver, 20, 0.05).until(lambda _: words in self.find(selector).text)

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def reload(self):
        self.driver.execute_async_script("setTimeout(arguments[0], 400)")
        self.driver.refresh()
        return self.settled()

    def back(self):
        self.driver.execute_async_script(
            "addEventListener('hashchange', () => arguments[0]()); history.back()"
        )
        return self.settled()

    def choose(self, **menus):
        for menu, value in menus.items():
            Select(self.find(f"#{menu}")).select_by_value(value)
            self.settled()

    def tap(self, *selectors):
        for selector in selectors:
            self.run(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
            self.find(selector).click()
            self.settled()

    def type(self, field, text, enter=True):
        self.tap(f"#{field}")
        self.run("document.activeElement.select()")
        self.find(f"#{field}").send_keys(text + Keys.ENTER * enter)
        self.settled()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def slide(self, selector, start, end):
        """Sideways, in pixels from its middle."""
        stroke = webdriver.ActionChains(self.driver, duration=0)
        stroke.move_to_element_with_offset(self.find(selector), start, 0).click_and_hold()
        stroke.move_by_offset(end - start, 0).release().perform()

    def upload(self, path, picker="#load-file"):
        self.run(f"document.querySelector({picker!r}).hidden = false")
        self.find(picker).send_keys(str(path))

    def text(self, name):
        return self.run(f"document.getElementById({name!r}).textContent")

    def values(self, *fields):
        return [self.find(f"#{field}").get_property("value") for field in fields]

    def calling_range(self):
        return self.text("caller-range")
