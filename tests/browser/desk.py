"""Drives the site's page for teachers."""

LONG_WAIT = 1_200_000  # Milliseconds.


class DeskPage:
    def __init__(self, context, site):
        self.page = context.new_page()
        self.page.set_default_timeout(LONG_WAIT)
        self.page.goto(f"{site}/teachers/")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, button, paths):
        before = self.settle().page.evaluate("JSON.stringify(desk.files)")
        with self.page.expect_file_chooser() as chooser:
            self.button(button).press("Enter")
        chooser.value.set_files(paths)
        has_changed = "was => ![was, '{}'].includes(JSON.stringify(desk.files))"
        self.page.wait_for_function(has_changed, arg=before)
        return self.settle()

    def drop(self, path):
        session = self.settle().page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 200, "data": data})
        self.page.get_by_role("button", name=f"Remove {path.name}").wait_for()
        return self.settle()

    def settle(self):
        self.page.wait_for_function("!desk.jobs.length")
        return self

    def set(self, **fields):
        self.page.locator("#options").evaluate("box => box.open = true")
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(str(value))
            self.page.keyboard.press("Tab")
        return self.settle()

    def mark(self):
        self.button("Mark").press("Enter")
        assert not self.settle().page.inner_text("#failure")
        return self

    def download(self, words, folder):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=f"Download the {words}").press("Enter")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def follow(self, name):
        with self.page.context.expect_page() as tab:
            self.page.get_by_role("link", name=name).first.click()
        return tab.value
