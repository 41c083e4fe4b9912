"""Someone at the console."""

from playwright.sync_api import expect

from tests.web.visitor import Visitor


class Staff(Visitor):
    def open(self, place=""):
        self.page.goto(f"{self.url}/console#/{place}")
        return self

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label)
        menu.focus()
        menu.select_option(label=option)

    def enter(self, label, text):
        self.fill(label, text)
        self.page.get_by_label(label).press("Enter")

    def press(self, name):
        self.page.locator("main").get_by_role("button", name=name, exact=True).click()

    def answer(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def sees_rows(self, *texts, card=None):
        """Exactly so many rows, each of which contains its text."""
        rows = (self.card(card) if card else self.page).locator("tbody tr")
        expect(rows).to_have_count(len(texts))
        expect(rows).to_contain_text(list(texts))

    def sees_problem(self, text):
        expect(self.page.locator(".problem").filter(has_text=text)).to_be_visible()

    def changes(self):
        """A list for every later request that is not a GET, such as "POST abort"."""
        sent = []

        def note(request):
            if request.method != "GET":
                sent.append(f"{request.method} {request.url.rpartition('/')[2]}")

        self.page.on("request", note)
        return sent

    def refuse_next(self, pattern, status, code):
        """With a wait that is too long for the library to sit out."""
        headers = {"Content-Type": "application/problem+json", "Retry-After": "40"}
        reply = {"status": status, "headers": headers, "json": {"code": code, "detail": code}}
        self.expects_failed_requests = True
        self.page.route(pattern, lambda route: route.fulfill(**reply), times=1)
