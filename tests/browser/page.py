"""The viewer's page in a real Chromium."""

import base64
import io
import shutil
import time

import numpy
from served import eventually, pixels_of


class Page:
    def __init__(self, downloads, size=(1001, 701), density=1):
        from selenium import webdriver

        options = webdriver.ChromeOptions()
        # Chromium's own sandbox cannot start as root or in most containers. It resolves no names but loopback's.
        for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "disable-gpu", "no-proxy-server"):
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(
            options=options, service=webdriver.chrome.service.Service(shutil.which("chromedriver"))
        )
        self.actions = lambda: webdriver.ActionChains(self.driver, duration=0)
        self.downloads = downloads
        self.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
        )
        self.driver.execute_cdp_cmd(
            "Browser.grantPermissions", {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
        )
        self.resize(size, density)

    def resize(self, size, density=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": density, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def text_of(self, name):
        return self.run("const e = document.getElementById(arguments[0]); return e.hidden ? '' : e.textContent", name)

    def canvas(self):
        url = self.run("return document.getElementById('screen').toDataURL()")
        return pixels_of(io.BytesIO(base64.b64decode(url.partition(",")[2])))

    def at_rest(self):
        """The canvas, once it is marked as exact and has stopped changing."""
        before = None
        for _ in range(60):
            eventually(lambda: not self.text_of("cover") and not self.text_of("lossy"))
            if numpy.array_equal(before, now := self.canvas()):
                return now
            before = now
            time.sleep(0.7)
        raise TimeoutError("the canvas does not come to rest")

    def move(self, x, y):
        chain = self.actions()
        chain.w3c_actions.pointer_action.move_to_location(x, y)
        chain.perform()

    def press(self, keys, held=()):
        chain = self.actions()
        for key in held:
            chain.key_down(key)
        chain.send_keys(keys)
        for key in held:
            chain.key_up(key)
        chain.perform()

    def download(self, keys, held=()):
        before = set(self.downloads.glob("*.png"))
        self.press(keys, held)
        # Chromium reserves the name with an empty file, and then renames the download onto it.
        return eventually(lambda: {file for file in self.downloads.glob("*.png") if file.stat().st_size} - before).pop()

    def clipboard(self):
        return self.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    def drop(self, name, content):
        script = """const files = new DataTransfer();
            files.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
            dispatchEvent(new DragEvent('drop', {dataTransfer: files, cancelable: true}));"""
        self.run(script, name, base64.b64encode(content).decode())

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
