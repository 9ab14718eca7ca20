"""The HTML report, in headless Chromium."""

import tempfile
import unittest
from pathlib import Path

from browser import Browser
from reports import BANK, EDGES, H100, KINDS, awkward_source, explain, report

BACKGROUND = "getComputedStyle(document.body).backgroundColor"


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.page = Path(folder.name, "report.html")

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        requests = self.browser.seen("Network.requestWillBeSent")
        self.assertEqual([each["request"]["url"] for each in requests], [self.page.as_uri()])

    def open(self, *arguments):
        self.assertEqual(explain("html", *arguments, "-o", self.page), "")
        self.browser.open(self.page)
        return self.browser

    def assert_shows(self, *flags):
        self.assertEqual(self.browser.texts("#verdict dd"), report(EDGES, *H100, *flags)["summary"])

    def test_the_controls_show_what_the_planner_says(self):
        page = self.open(EDGES, *H100)
        self.assert_shows()
        self.assertEqual(page.texts("#graph .name"), ["Luma", "Smooth", "Gradient", "Above"])
        self.assertLessEqual(
            {"cl0 upload", "cl0 kernel", "cl0 download"}, set(page.texts("#timeline text"))
        )
        page.click("#curve [data-step='15']")
        self.assertEqual(page.texts("#flags"), ["--split cpu=25,cl0=75"])
        page.press("#size", "ArrowLeft", 37)
        size = page.texts("#size-name")[0]  # a slow machine surveys fewer sizes
        self.assertNotEqual(size, "1920x1080")
        self.assert_shows("--size", size)
        page.click("#switch-cpu")
        self.assert_shows("--size", size, "--devices", "cl0")
        self.assertTrue(page.evaluate("document.getElementById('switch-cl0').disabled"))

    def test_a_filter_opens_with_its_code(self):
        page = self.open(KINDS, "--top", "Images", "--size", "320x200", *H100)
        page.click("#graph [data-id='2']")
        self.assertIn("any row of 'image'", page.texts("#filter .obstacle")[0])
        for tab, words in enumerate(["filter Turn", "static int segment", "__kernel"], 2):
            page.click(f"#tabs button:nth-child({tab})")
            self.assertIn(words, page.texts("#filter")[0])

    def test_a_large_graph_begins_folded_and_can_be_searched(self):
        page = self.open(BANK, *H100)
        self.assertLess(len(page.texts("#graph .node")), 50)
        self.assertNotIn("Leak", page.texts("#graph .name"))
        page.evaluate("document.getElementById('find').value = 'leak'")
        page.press("#find", "Enter", 13)
        self.assertEqual(page.texts("#graph .chosen .name"), ["Leak"])
        page.click("#graph .title")
        self.assertEqual(page.texts("#graph .node text")[:2], ["Bank", "505 filters"])

    def test_light_and_dark(self):
        page = self.open(KINDS, "--top", "Samples")
        light = page.evaluate(BACKGROUND)
        page.open(self.page, "dark")
        self.assertNotEqual(page.evaluate(BACKGROUND), light)
        page.click("#theme")
        self.assertEqual(page.evaluate(BACKGROUND), light)

    def test_names_and_source_stay_text(self):
        source = awkward_source(self.page.parent)
        page = self.open(source)
        self.assertEqual(page.texts("#filter-source"), [f"{source.name}:5"])
        page.click("#tabs button:nth-child(2)")
        self.assertIn("<script>window.broken = 1</script> <!-- \ufffd @", page.texts("#filter")[0])
        self.assertEqual(page.evaluate("[window.broken, document.images.length]"), [None, 0])
