"""What a report says, as JSON, text and Graphviz, from hsc and from a built program."""

import json
import re
import tempfile
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

import support
from reports import BANK, EDGES, H100, KINDS, awkward_source, explain, report

PIXELS = 1920 * 1080


def line_named(name):
    lines = KINDS.read_text().splitlines()
    return f"kinds.hs:{next(i for i, line in enumerate(lines, 1) if line.endswith(':' + name))}"


def by_name(found):
    return {each["name"]: each for each in found["filters"]}


def accesses(entry):
    return {(a["buffer"], a["mode"]): (a["pattern"], a["halo"]) for a in entry["accesses"]}


def obstacle(entry, kind):
    return next(each for each in entry["obstacles"] if each["to"] == kind)


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Filters(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.images = report(KINDS, "--top", "Images", "--size", "640x480", *H100)
        cls.samples = report(KINDS, "--top", "Samples", *H100)
        cls.filters = by_name(cls.images) | by_name(cls.samples)

    def test_patterns_and_halos_are_in_the_filters_own_names(self):
        self.assertEqual(
            accesses(self.filters["Lopsided"]),
            {
                ("src", "read"): ("split", [3, 1]),
                ("weight", "read"): ("constant", None),
                ("dst", "write"): ("split", [0, 0]),
            },
        )
        self.assertEqual(accesses(self.filters["Turn"])["image", "read"], ("whole", None))
        self.assertEqual(accesses(self.filters["Taps"])["input", "read"], ("split", [0, 3]))

    def test_a_halo_follows_the_default_of_an_option(self):
        found = by_name(report(KINDS, "--top", "Lopsided"))["Lopsided"]
        self.assertEqual(accesses(found)["src", "read"], ("split", [3, 1]))

    def test_rates_and_shapes(self):
        self.assertEqual([self.filters["Taps"][key] for key in ("peek", "pop", "push")], [5, 2, 1])
        self.assertIsNone(self.filters["Gate"]["push"])
        self.assertEqual(self.filters["Lopsided"]["shape"], "640x480")
        self.assertEqual(self.filters["Collatz"]["shape"], "480x640")

    def test_divergence_is_given_by_line(self):
        self.assertEqual(self.filters["Collatz"]["divergent_branches"], [line_named("collatz")])
        self.assertGreater(self.filters["Collatz"]["features"]["divergent_branch_fraction"], 0.5)
        self.assertEqual(self.filters["Lopsided"]["features"]["divergent_branch_fraction"], 0)

    def test_each_obstacle_has_a_cause_a_line_and_a_remedy(self):
        for name, kind, line, words in [
            ("Turn", "fuse", "turn", "any row of 'image'"),
            ("Diffuse", "split", "diffuse", "not a forall"),
            ("Roomy", "gpu", "roomy", "'seen'"),
            ("Leak", "split", "leak", "'level'"),
            ("Gate", "split", "gate", "dynamic"),
            ("Taps2", "split", "loop", "feedback loop"),
        ]:
            with self.subTest(name):
                found = obstacle(self.filters[name], kind)
                self.assertEqual(found["source"], line_named(line))
                self.assertIn(words, found["cause"])
                self.assertTrue(found["remedy"])
                self.assertEqual(self.filters[name]["splittable"], kind != "split")
                self.assertEqual(self.filters[name]["reason"], found["cause"] * (kind == "split"))

    def test_every_filter_is_in_a_segment_but_those_that_are_switched_off(self):
        for found in (self.images, self.samples):
            listed = {name for segment in found["segments"] for name in segment["filters"]}
            self.assertEqual(listed, set(by_name(found)))
        self.assertEqual([each["name"] for each in self.samples["filters"]].count("Leak"), 1)

    def test_serial_code_is_the_bottleneck_and_what_has_no_kernel_stays_on_the_cpu(self):
        self.assertEqual(self.images["bottleneck"], "serial")
        self.assertIn("Diffuse", self.images["summary"][1])
        self.assertIn(line_named("diffuse"), self.images["summary"][2])
        forced = report(KINDS, "--top", "Images", "--split", "cl0=100", *H100)
        shares = {name: s["shares"] for s in forced["segments"] for name in s["filters"]}
        self.assertEqual(shares["Roomy"], {"cpu": 100})
        self.assertEqual(shares["Collatz"], {"cl0": 100})

    def test_plain_code_is_neither_fused_nor_vectorised(self):
        found = report(EDGES, "-O0")
        self.assertEqual({each["vector_width"] for each in found["filters"]}, {1})
        self.assertTrue(all(len(segment["filters"]) == 1 for segment in found["segments"]))
        self.assertIn("-O0", obstacle(by_name(found)["Above"], "vectorise")["cause"])

    def test_the_library_is_named_as_it_was_added_with_its_variants(self):
        found = report("-e", "Gray | Box(100)")
        self.assertTrue(any(each["variants"] for each in found["filters"] + found["composites"]))
        names = {name for s in found["segments"] for name in s["name"].split(" + ")}
        self.assertEqual(names, {"Gray", "Box"})


class Plans(InFolder):
    def test_a_recorded_platform_needs_no_gpu(self):
        found = report(EDGES, *H100, environment={"OCL_ICD_VENDORS": "/nonexistent"})
        (segment,) = found["segments"]
        self.assertEqual(segment["filters"], ["Luma", "Smooth", "Gradient", "Above"])
        self.assertEqual(segment["decided_by"], "cost model")
        self.assertEqual(sum(segment["shares"].values()), 100)
        self.assertGreater(segment["shares"]["cl0"], 0)
        self.assertEqual(segment["flips"][0]["shares"], {"cpu": 100})
        self.assertEqual(len(segment["curves"]["cl0"]), 11)

    def test_edges_follow_the_bytes_and_the_platforms_link(self):
        link = ET.parse(H100[1]).find("link[@to='cl0']/up").attrib
        found = report(EDGES, *H100, "--split", "cpu=50,cl0=50")
        edges = {edge["direction"]: edge for edge in found["edges"]}
        self.assertEqual([edges["up"]["bytes"], edges["down"]["bytes"]], [1.5 * PIXELS, PIXELS / 2])
        seconds = float(link["latency-seconds"]) + 1.5 * PIXELS / float(link["bytes-per-second"])
        self.assertAlmostEqual(edges["up"]["seconds"] / seconds, 1, 2)
        self.assertEqual(found["bottleneck"], "link")
        self.assertGreaterEqual(found["predicted_seconds"], edges["up"]["seconds"])
        self.assertGreater(found["devices"][1]["memory_bytes"], 4 * PIXELS)

    def test_the_shares_are_those_that_the_program_starts_with(self):
        frames = 12 * support.encode_pnm([support.picture(1280, 720, 3)])
        platform = self.folder / "hsc/platform.xml"
        cache = {"XDG_CACHE_HOME": str(self.folder)}
        support.run(support.HSC, "devices", environment=cache)
        # A device as fast as this CPU is said to be, so that the planner shares the work.
        alone = report(EDGES, "--size", "1280x720", environment=cache)["predicted_seconds"]
        tree, recorded = ET.parse(platform), ET.parse(H100[1])
        for rates in ("memory", "operations-per-second", "accesses-per-second", "seconds"):
            path = f"component[@name='cl0']/{rates}"
            tree.find(path).attrib |= recorded.find(path).attrib
        tree.find("link[@to='cl0']")[:] = recorded.find("link[@to='cl0']")[:]
        tree.find("link[@to='cl0']/up").set("bytes-per-second", str(3 * 1280 * 720 / alone))
        tree.write(platform)
        flags = ("--devices", "cpu,cl0")
        bases = []
        for _ in range(2):
            found = report(EDGES, "--size", "1280x720", *flags, environment=cache)["segments"][0]
            run = support.run(
                support.build(EDGES), "--stats", *flags, stdin=frames, environment=cache
            )
            basis, way = re.search(
                r"plan: by (.*?), with .*? rates, (.*?);", run.stderr.decode()
            ).groups()
            shares = {name: int(share) for name, share in re.findall(r"(\w+)=(\d+)", way)}
            self.assertEqual(found["shares"], shares or {way.split()[0]: 100})
            self.assertEqual(found["decided_by"], basis)
            bases.append((basis, len(found["shares"])))
            forced = ("--split", "cpu=50,cl0=50")
            support.run(support.build(EDGES), *forced, stdin=frames, environment=cache)
        self.assertEqual(bases[0], ("cost model", 2))
        self.assertEqual(bases[1][0], "history")

    def test_a_long_run_on_the_cpu_leaves_history_and_a_short_one_nothing(self):
        cache = {"XDG_CACHE_HOME": str(self.folder)}
        frame = support.encode_pnm([support.picture(1920, 1080, 3)])
        program, flags = support.build(EDGES), ("--threads", 1, "--devices", "cpu")
        support.run(
            program,
            *flags,
            stdin=support.encode_pnm([support.picture(64, 64, 3)]),
            environment=cache,
        )
        self.assertEqual(list(self.folder.iterdir()), [])
        support.run(program, *flags, "--bench", 500, stdin=frame, environment=cache)
        self.assertEqual(
            report(EDGES, *flags, environment=cache)["segments"][0]["decided_by"], "history"
        )

    def test_a_program_that_zeros_lead_astray_is_built_whole(self):
        found = report(KINDS, "--top", "Steered", "--size", "320x200")
        self.assertEqual([segment["launches"] for segment in found["segments"]], [1, 1])

    def test_a_program_that_insists_on_a_rate_gets_it(self):
        found = report(support.PROGRAMS / "fm_receiver.hs")
        self.assertTrue(any("2400000" in note for note in found["notes"]))

    def test_stats_measures_beside_the_prediction(self):
        found = report(EDGES, "--size", "640x360", "--stats", "-D", "level=60")
        self.assertGreater(found["measured_seconds"], 0)
        varied = report("-e", "Gray | Box(100)", "--size", "320x200", "--stats")
        self.assertTrue(varied["variant"])
        self.assertGreater(varied["measured_seconds"], 0)


class BuiltPrograms(InFolder):
    def test_it_reports_for_its_input_and_writes_nothing(self):
        clip, output = self.folder / "in.ppm", self.folder / "out.png"
        clip.write_bytes(support.encode_pnm([support.picture(1000, 700, 3)]))
        output.write_text("kept")
        found = json.loads(support.run(support.build(EDGES), "--explain=json", clip, output).stdout)
        self.assertEqual(found["size"], "1000x700")
        self.assertGreater(found["read_seconds"], 0)
        self.assertGreater(found["write_seconds"], 0)
        self.assertEqual(output.read_text(), "kept")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_it_agrees_with_hsc(self):
        own = json.loads(support.run(support.build(EDGES), "--explain=json", *H100).stdout)
        sketched = report(EDGES, *H100)
        self.assertEqual(own["filters"], sketched["filters"])
        self.assertEqual(own["shares"], sketched["shares"])
        self.assertEqual(own["predicted_seconds"], sketched["predicted_seconds"])

    def test_one_line_takes_its_type_from_the_input(self):
        image = self.folder / "in.pgm"
        image.write_bytes(support.encode_pnm([support.picture(300, 200)]))
        run = support.run(support.HSC, "run", "-e", "Invert", "--explain=json", image)
        self.assertEqual(json.loads(run.stdout)["filters"][0]["input"], "uchar[][]")

    def test_wrong_usage(self):
        image = self.folder / "in.ppm"
        image.write_bytes(support.encode_pnm([support.picture(8, 8, 3)]))
        program, hsc = support.build(EDGES), support.HSC
        for status, words, *command in [
            (2, "did you mean 'json'", hsc, "--explain=jsno", EDGES),
            (2, "goes with --explain", hsc, "--split", "cpu=1", EDGES, "-o", self.folder / "a"),
            (2, "overwrite a source", hsc, "--explain", EDGES, "-o", EDGES),
            (1, "no device cl7", hsc, "--explain", EDGES, "--devices", "cl7", *H100),
            (2, "--interpret", hsc, "run", "--interpret", EDGES, "--explain"),
            (2, "overwrite the input", program, "--explain", image, "-o", image),
            (1, "missing.png", program, "--explain", self.folder / "missing.png"),
            (1, "another machine", program, "--explain", "--stats", *H100),
        ]:
            with self.subTest(words):
                self.assertIn(words, support.run(*command, status=status).stderr.decode())


class Renderings(InFolder):
    def test_text_begins_with_three_lines_and_is_the_default_off_a_terminal(self):
        lines = support.run(support.HSC, "--explain", EDGES, *H100).stdout.decode().splitlines()
        self.assertEqual(
            [line.split(":")[0] for line in lines[:4]],
            ["Throughput", "Bottleneck", "To change", ""],
        )
        self.assertIn("  reads     src: split, halo 2 before and 2 after", lines)

    def test_text_of_a_large_graph_leaves_out_what_repeats(self):
        text = explain("text", BANK)
        self.assertIn("... and 23 more like it", text)
        self.assertIn("(125 times)", text)

    def test_graphviz_draws_every_filter_and_channel(self):
        drawn = support.run(
            "dot", "-Tjson", stdin=explain("dot", KINDS, "--top", "Samples").encode()
        )
        graph = json.loads(drawn.stdout)
        names = {each["_gvid"]: each["label"].split("\\n")[0] for each in graph["objects"]}
        self.assertEqual(
            sorted((names[edge["tail"]], names[edge["head"]]) for edge in graph["edges"]),
            sorted(
                [
                    *[("Taps", "Leak"), ("Leak", "join"), ("join", "Taps2"), ("Taps2", "split")],
                    *[("split", "Identity"), ("Identity", "join"), ("split", "split")],
                    *[("split", "Gate"), ("Gate", "join")],
                ]
            ),
        )

    def test_names_stay_text(self):
        source = awkward_source(self.folder)
        self.assertEqual(report(source)["filters"][0]["source"], f"{source.name}:5")
        shown = source.name.replace("\x1b", "?")
        self.assertIn(f"Luma, {shown}:5", explain("text", source))
        drawn = support.run("dot", "-Tsvg", stdin=explain("dot", source).encode()).stdout
        self.assertIn(f"{shown}:5", [each.text for each in ET.fromstring(drawn).iter()])
