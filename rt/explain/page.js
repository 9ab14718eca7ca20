// The page's state, and what shows it. It computes no prediction: each is in the data.
const byId = (id) => document.getElementById(id);
const put = (id, ...children) => fill(byId(id), {}, (byId(id).replaceChildren(), children));
const data = JSON.parse(byId("data").textContent);
const sources = new Map(data.sources);
const MOST_OPEN_FILTERS = 40;

const streams = [];
for (const stream of [...data.report.filters, ...data.report.composites])
  streams[stream.id] = { ...stream, children: [], filterCount: stream.kind ? 0 : 1 };
for (const stream of streams) streams[stream.parent]?.children.push(stream);
for (const stream of streams.toReversed())
  if (stream.parent >= 0) streams[stream.parent].filterCount += stream.filterCount;

// A large graph begins with its deeper levels folded.
function foldDeepLevels() {
  let level = streams[0].children, boxes = level.length;
  const opened = (stream) => (stream.kind === "pipeline" ? stream.children : stream.children.slice(0, FEWEST_BRANCHES + 1));
  for (const stream of streams.slice(1)) stream.isFolded = true;
  while (level.length) {
    const next = level.flatMap(opened);
    boxes += next.length - level.filter((stream) => stream.kind).length;
    if (boxes > MOST_OPEN_FILTERS) return;
    for (const stream of level) stream.isFolded = false;
    level = next;
  }
}

const state = { size: data.size, devices: data.devices, isAsked: true, step: null, tab: "Details", chosen: null };
const shownCase = () => (state.isAsked ? data.asked : data.cases[state.devices][state.size]);
const placing = (stream) => data.placings[state.size][stream.id];
const filtersIn = (stream) => (stream.kind ? stream.children.flatMap(filtersIn) : [stream]);
const segmentsOf = (list) =>
  [...new Set(list.flatMap(filtersIn).flatMap((filter) => placing(filter).segments))]
    .map((number) => shownCase().segments[number - 1]);
const byCost = (segments) => segments.toSorted((a, b) => b.predicted_seconds - a.predicted_seconds);
const filterOf = (segment) => streams.find((stream) => placing(stream).segments.includes(segment?.number));
const partner = () => shownCase().devices.find((device) => device.allowed && device.name !== "cpu")?.name;
const lineOf = (source) => Number(source.split(":").at(-1));
const fileOf = (source) => source.slice(0, source.lastIndexOf(":"));

function change(changes) {
  Object.assign(state, changes);
  render();
}

function reveal(stream) {
  if (!stream) return;
  for (let inner = stream, outer; (outer = streams[inner.parent]); inner = outer) {
    outer.isFolded = false;
    outer.showsAll ||= outer.children.indexOf(inner) >= FEWEST_BRANCHES;
  }
  change({ chosen: stream });
  const node = byId("graph").querySelector(".chosen").getBoundingClientRect();
  const pane = byId("graph").getBoundingClientRect();
  byId("graph").scrollBy(node.left - pane.left - pane.width / 2, node.top - pane.top - pane.height / 2);
}

// ---- The chosen filter ----

function flipsText(segment) {
  return segment.flips.map((flip) => `${flip.size}: ${sharesText(flip.shares)}`).join("; ");
}

function segmentDetails(segment) {
  const facts = [["Runs on", `${segment.serial ? "one CPU thread" : sharesText(segment.shares)}, for ${timeText(segment.predicted_seconds)}`],
    ["Decided by", segment.decided_by], ["Flips at", flipsText(segment)]];
  return [tag("h3", {}, `Segment ${segment.number}: ${segment.name}`), factList(facts),
    Object.entries(segment.curves).map(([device, values]) => drawCurves({
      traces: [{ values, kind: "" }], device, width: byId("filter").clientWidth - 16, height: 115,
      mark: [(segment.shares[device] ?? 0) / 100, segment.predicted_seconds] }))];
}

const factList = (facts) =>
  tag("dl", {}, facts.filter(([, text]) => text).map(([name, text]) => [tag("dt", {}, name), tag("dd", {}, text)]));

function details(filter) {
  const LOSSES = { split: filter.splittable ? "Partly serial:" : "Not split:", gpu: "Not on a GPU:",
    fuse: "Not fused", vectorise: "Not vectorised:" };
  const rates = ["peek", "pop", "push"].map((key) => `${key} ${filter[key] ?? "*"}`).join(" ");
  const work = Object.entries(filter.features).filter(([key, part]) => part >= 0.005 && !key.startsWith("divergent"))
    .map(([key, part]) => `${key.replace("_fraction", "")} ${Math.round(100 * part)}%`);
  const variants = [];
  for (let stream = filter; stream; stream = streams[stream.parent]) variants.push(...stream.variants);
  return [
    factList([
      ["Type", `${filter.input} \u2192 ${filter.output}, ${rates}`],
      ...filter.accesses.map(({ buffer, mode, pattern, halo }) => [`${mode[0].toUpperCase()}${mode.slice(1)}s`,
        `${buffer}: ${pattern}${halo?.some(Boolean) ? `, halo ${halo[0]} before and ${halo[1]} after` : ""}`]),
      ["Vectors", filter.splittable && `${filter.vector_width} lanes`],
      ["Divergent", filter.divergent_branches.join(", ")],
      ["Work", work.join(", ")],
      ["Variants", variants.length && `${variants.join(", ")}; this is ${data.report.variant ?? "plain"}`],
    ]),
    filter.obstacles.map(({ to, cause, source, remedy }) => tag("p", { class: "obstacle" },
      tag("b", {}, LOSSES[to]), ` ${cause} (${source}).`, remedy ? ` Remedy: ${remedy}.` : null)),
    segmentsOf([filter]).map(segmentDetails),
  ];
}

function sourceListing(filter) {
  const troubles = [...filter.divergent_branches, ...filter.obstacles.map((obstacle) => obstacle.source)]
    .filter((source) => fileOf(source) === fileOf(filter.source)).map(lineOf);
  const kindOf = (number) => (number === lineOf(filter.source) ? "own" : troubles.includes(number) ? "trouble" : "");
  const lines = sources.get(filter.file)?.split(/\r?\n/);
  return lines ? tag("pre", {}, lines.map((line, i) =>
    tag("span", { class: kindOf(i + 1) }, `${String(i + 1).padStart(4)}  ${line}`))) : null;
}

function codeListing(filter, texts) {
  const code = segmentsOf([filter]).map((segment) => texts[segment.part] ?? "").join("");
  return code ? tag("pre", {}, code) : null;
}

function renderFilter() {
  const filter = state.chosen;
  const pages = { Details: details, Source: sourceListing, C: (f) => codeListing(f, data.c), OpenCL: (f) => codeListing(f, data.opencl) };
  put("filter-name", filter.name);
  put("filter-source", filter.source);
  put("tabs", Object.keys(pages).map((tab) =>
    tag("button", { type: "button", "aria-pressed": tab === state.tab, onclick: () => change({ tab }) }, tab)));
  const missing = state.tab === "OpenCL" ? "It has no kernel; Details says why." : "The report holds no such text for it.";
  put("filter", pages[state.tab](filter) ?? tag("p", { class: "quiet" }, missing));
  const own = byId("filter").querySelector(".own");
  byId("filter").scrollTop = own ? own.offsetTop - byId("filter").offsetTop - 36 : 0;
}

// ---- The rest ----

const table = (headings, rows) =>
  tag("table", {}, tag("thead", {}, tag("tr", {}, headings.map((text) => tag("th", {}, text)))), tag("tbody", {}, rows));
const cells = (...contents) => contents.map((content) => tag("td", {}, content));

function renderCharts(shown) {
  const split = shown.splits[state.step], device = partner();
  const shares = split?.shares ?? shown.shares, seconds = (split ?? shown).predicted_seconds;
  const trace = (kind, name, of) => ({ kind, name, values: shown.splits.map(of) });
  const isPlaced = !split && !shown.flags.includes("--split");
  put("curve-hint", !device ? "" : isPlaced ? "the dot places whole segments" : "click to try one");
  put("curve", !device ? tag("p", { class: "quiet" }, "A split needs a second device.") : drawCurves({
    traces: [trace("", "total", (s) => s.predicted_seconds), trace("of-cpu", "CPU", (s) => s.cpu_seconds),
      trace("of-gpu", "kernel", (s) => s.compute_seconds),
      trace("of-link", "link", (s) => Math.max(s.upload_seconds, s.download_seconds, s.command_seconds))],
    device, mark: [(shares[device] ?? 0) / 100, seconds], width: byId("curve").clientWidth, height: 205,
    pick: (step) => change({ step: step === state.step ? null : step }) }));
  const busy = split ? [{ name: "cpu", compute_seconds: split.cpu_seconds }, { ...split, name: device }] : shown.devices;
  put("timeline-hint", `${sharesText(shares)}: ${timeText(seconds)}`);
  put("timeline", drawTimeline(busy.filter((each) => each.compute_seconds > 0), seconds, byId("timeline").clientWidth));
  put("flags", split ? `--split ${Object.entries(shares).map((pair) => pair.join("=")).join(",")}` : shown.flags);
}

function renderTables(shown) {
  put("devices",
    table(["Device", "Computes", "Memory"], shown.devices.filter((device) => device.memory_bytes > 0 || device.name === "cpu")
      .map((device) => tag("tr", {}, cells(device.name, timeText(device.compute_seconds), bytesText(device.memory_bytes))))),
    shown.edges.length ? [tag("br"), table(["Edge", "Bytes", "Time", "Ring", "Segment"], shown.edges.map((edge) =>
      tag("tr", {}, cells(`${edge.device} ${edge.direction}`, bytesText(edge.bytes), timeText(edge.seconds),
        `${edge.ring_depth}`, edge.direction === "up" ? edge.to : edge.from))))] : null);
  put("segments", table(["#", "Filters", "Runs on", "", "Time", "Decided by", "Flips at"],
    byCost(shown.segments).map((segment) => tag("tr", { onclick: () => reveal(filterOf(segment)) }, cells(
      `${segment.number}`, segment.name, segment.serial ? "one thread" : sharesText(segment.shares),
      shape("svg", { width: 90, height: 8 }, sharesBar(segment, 0, 0, 90, 8)),
      timeText(segment.predicted_seconds), segment.decided_by, flipsText(segment))))));
}

function render() {
  const shown = shownCase();
  ["throughput", "bottleneck", "advice"].forEach((id, i) => put(id, shown.summary[i]));
  put("size-name", shown.size);
  put("switches", shown.devices.map((device, i) => {
    const devices = state.devices ^ (1 << i);
    const box = tag("input", { type: "checkbox", id: `switch-${device.name}`,
      onchange: () => change({ devices, isAsked: false, step: null }) });
    Object.assign(box, { checked: device.allowed, disabled: !data.cases[devices] });
    return tag("label", { title: device.model }, box, device.name, tag("span", { class: "quiet" }, shorten(device.model, 21)));
  }));
  const view = { placing, segmentsOf, chosen: state.chosen, choose: (chosen) => change({ chosen }),
    total: shown.segments.reduce((sum, segment) => sum + segment.predicted_seconds, 0) || 1,
    fold: (stream, isFolded) => change(void (stream.isFolded = isFolded)),
    showAll: (stream) => change(void (stream.showsAll = true)) };
  const { scrollTop, scrollLeft } = byId("graph");
  put("graph", drawGraph(view, streams[0], byId("graph").clientWidth - 16));
  byId("graph").scrollTo(scrollLeft, scrollTop);
  renderFilter();
  renderCharts(shown);
  renderTables(shown);
  put("notes", shown.notes.map((note) => tag("li", {}, note)));
}

function start() {
  const root = document.documentElement.classList;
  root.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  byId("theme").onclick = () => root.toggle("dark");
  document.title = `${data.report.program}: hsc report`;
  put("program", data.report.program);
  const count = data.report.filters.length, measured = data.report.measured_seconds;
  put("subtitle", `${count} filter${count === 1 ? "" : "s"}${measured ? `; measured at ${timeText(measured)}` : ""}`);
  Object.assign(byId("size"), { max: data.report.sizes.length - 1, value: state.size,
    oninput: (event) => change({ size: Number(event.target.value), isAsked: false, step: null }) });
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("find").onkeydown = (event) => {
    const sought = event.target.value.toLowerCase();
    const found = streams.filter((stream) => !stream.kind && stream.name.toLowerCase().includes(sought));
    if (event.key === "Enter") reveal(found.find((stream) => stream.id > state.chosen.id) ?? found[0]);
  };
  onresize = render;
  foldDeepLevels();
  change({ chosen: filterOf(byCost(data.asked.segments)[0]) ?? filtersIn(streams[0])[0] });
}
