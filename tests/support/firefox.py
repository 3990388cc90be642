"""A person at Firefox, who plays by touch. Playwright can drive only its own builds of Firefox."""

import asyncio

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import needs


class FirefoxVisitor:
    """Has those methods of `browser.Visitor` that playing a game needs."""

    def __init__(self, address):
        options = webdriver.FirefoxOptions()
        options.binary_location = needs.program("firefox-esr")
        options.accept_insecure_certs = options.enable_bidi = True
        options.add_argument("-headless")
        options.set_preference("ui.prefersReducedMotion", 1)
        options.set_preference("dom.w3c_touch_events.enabled", 1)
        service = webdriver.FirefoxService(needs.program("geckodriver"))
        self.driver = webdriver.Firefox(options, service)
        self.driver.set_window_size(500, 900)
        self.address = address
        self.faults = []
        self.driver.script.add_javascript_error_handler(lambda e: self.faults.append(e.text))

    async def opens(self, fragment=""):
        await asyncio.to_thread(self.driver.get, self.address + fragment)

    async def sees(self, text, selector="body"):
        await self._find(selector, lambda element: text in element.get_property("textContent"))

    async def presses(self, name):
        def is_named(element):
            return element.get_property("textContent") == name or element.accessible_name == name

        def is_ready(element):
            return is_named(element) and element.value_of_css_property("pointer-events") != "none"

        await self._tap(await self._find("main button", is_ready))

    async def taps(self, *cells):
        for cell in cells:
            await self._tap(await self._find(f"[data-cell='{cell}']"))

    async def _find(self, selector, fits=lambda _: True):
        def first(driver):
            return next(filter(fits, driver.find_elements(By.CSS_SELECTOR, selector)), None)

        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return await asyncio.to_thread(wait.until, first)

    async def _tap(self, element):
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        actions.pointer_action.move_to(element).pointer_down().pointer_up()
        await asyncio.to_thread(actions.perform)
