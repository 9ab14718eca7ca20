// Making elements, and drawing the graph. All text goes in as text nodes, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== null) node.append(child);
  return node;
}

const tag = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);
const shape = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
const label = (x, y, text, attributes = {}) => shape("text", { x, y, ...attributes }, text);
const shorten = (text, most) => (text.length > most ? text.slice(0, most - 1) + "\u2026" : text);

function inUnits(amount, units) {
  let unit = 0;
  for (; amount >= 999.5 && unit < units.length - 1; unit++) amount /= 1000;
  return `${Number(amount.toPrecision(3))} ${units[unit]}`;
}

const timeText = (seconds) => inUnits(seconds * 1e6, ["us", "ms", "s"]);
const bytesText = (bytes) => inUnits(bytes, ["B", "KB", "MB", "GB", "TB"]);
const sharesText = (shares) =>
  Object.entries(shares).map(([name, share]) => (share < 100 ? `${name} ${share}%` : name)).join(", ");

function sharesBar(segment, x, y, width, height) {
  return Object.entries(segment.shares).map(([name, share]) => {
    const kind = segment.serial ? "serial" : name === "cpu" ? "cpu" : "gpu";
    const bar = shape("rect", { x, y, height, width: (width * share) / 100, class: kind });
    x += (width * share) / 100;
    return bar;
  });
}

// Items flow from left to right. A layout is a size, the heights at which items enter and leave,
// and a function that draws it at a place. `view` has the case, what is folded, and the handlers.
const BOX = { width: 138, height: 62 };
const GAP = 22, PAD = 8, TITLE = 18, FEWEST_BRANCHES = 3;

const wire = (path, kind = "") => shape("path", { d: path, class: `wire ${kind}` });
const arrow = (x, y) => wire(`M${x - 5} ${y - 4}L${x} ${y}L${x - 5} ${y + 4}`);

function boxLayout(view, { name, lines, segments, kind, id, act }) {
  const seconds = segments.reduce((sum, segment) => sum + segment.predicted_seconds, 0);
  const longest = segments.reduce((a, b) => (b.predicted_seconds > a.predicted_seconds ? b : a), segments[0]);
  const onkeydown = (event) => event.key === "Enter" && act();
  const draw = (x, y) =>
    shape("g", { class: `node ${kind}`, "data-id": id, tabindex: 0, onclick: act, onkeydown },
      shape("title", {}, [name, ...lines].join("\n")),
      shape("rect", { x, y, ...BOX, rx: 6, class: "box" }),
      shape("rect", { x, y, ...BOX, rx: 6, class: "heat", opacity: 0.14 * Math.min(seconds / view.total, 1) }),
      label(x + 8, y + 16, shorten(name, 17), { class: "name" }),
      lines.map((line, i) => label(x + 8, y + 31 + 14 * i, shorten(line, 22), { class: "quiet" })),
      longest ? sharesBar(longest, x + 8, y + BOX.height - 11, BOX.width - 16, 5) : null);
  return { ...BOX, entry: BOX.height / 2, exit: BOX.height / 2, draw };
}

function filterLayout(view, stream) {
  const segments = view.segmentsOf([stream]);
  const seconds = segments.reduce((sum, segment) => sum + segment.predicted_seconds, 0);
  const numbers = segments.length > 2 ? `${segments.length} segments` : segments.map((s) => `#${s.number}`).join(" ");
  const lines = [`${stream.output} ${view.placing(stream).shape}`, `${numbers} \u00b7 ${timeText(seconds)}`];
  const kind = stream === view.chosen ? "chosen" : "";
  const layout = boxLayout(view, { name: stream.name, lines, segments, kind, id: stream.id, act: () => view.choose(stream) });
  return { ...layout, segments };
}

function foldedLayout(view, name, streams, act) {
  const filters = streams.reduce((sum, stream) => sum + stream.filterCount, 0);
  const lines = [`${filters} filter${filters === 1 ? "" : "s"}`, "click to open"];
  return boxLayout(view, { name, lines, segments: view.segmentsOf(streams), kind: "folded", id: `folded${streams[0].id}`, act });
}

// A long pipeline goes on in the next row.
function chainLayout(parts, room) {
  const rows = [];
  for (const part of parts) {
    let row = rows.at(-1);
    if (!row || row.width + GAP + part.width > room - GAP) {
      const shift = row ? row.exit : 0;
      rows.push((row = { parts: [], width: -GAP, above: 0, below: 0, exit: 0, shift }));
    }
    row.parts.push({ part, x: row.width + GAP, y: row.exit - part.entry });
    row.above = Math.max(row.above, part.entry - row.exit);
    row.below = Math.max(row.below, row.exit - part.entry + part.height);
    row.exit += part.exit - part.entry;
    row.width += GAP + part.width;
  }
  const inset = rows.length > 1 ? GAP / 2 : 0;
  let height = -GAP;
  for (const row of rows) {
    row.line = height + GAP + row.above;
    height = row.line + row.below;
  }
  const width = Math.max(...rows.map((row) => row.width)) + 2 * inset;
  const last = rows.at(-1);
  const draw = (x, y) => {
    let from = null;
    const drawn = rows.map((row) => row.parts.map(({ part, x: left, y: top }, i) => {
      const [px, py] = [x + inset + left, y + row.line + top];
      const fused = from?.part.segments?.some((segment) => part.segments?.includes(segment));
      const turn = y + row.line - row.above - GAP / 2;
      const path = !from ? `M${x} ${py + part.entry}H${px}`
        : i > 0 ? `M${from.x} ${from.y}H${px}`
        : `M${from.x} ${from.y}h${inset}V${turn}H${x}V${py + part.entry}H${px}`;
      const link = [wire(path, fused && i > 0 ? "fused" : ""), from && !(fused && i > 0) ? arrow(px, py + part.entry) : null];
      from = { part, x: px + part.width, y: py + part.exit };
      return [link, part.draw(px, py)];
    }));
    return [drawn, wire(`M${from.x} ${from.y}H${x + width}`)];
  };
  return { width, height, entry: rows[0].line, exit: last.line + last.exit, draw };
}

// Branches lie one under another. In a feedback loop, the second is the way back.
function fanLayout(parts, isLoop) {
  const width = Math.max(...parts.map((part) => part.width)) + 2 * GAP;
  let height = -PAD;
  const tops = parts.map((part) => (height += PAD + part.height) - part.height);
  const [entry, exit] = [parts[0].entry, parts[0].exit];
  const draw = (x, y) => [
    parts.map((part, i) => {
      const [left, right, top] = [x + GAP / 3, x + width - GAP / 3, y + tops[i]];
      const kind = isLoop && i > 0 ? "back" : "";
      return [
        wire(`M${x} ${y + entry}H${left}V${top + part.entry}H${x + GAP}`, kind),
        wire(`M${x + GAP + part.width} ${top + part.exit}H${right}V${y + exit}H${x + width}`, kind),
        kind ? wire(`M${left - 4} ${y + entry + 12}l4 -6l4 6`) : arrow(x + GAP, top + part.entry),
        part.draw(x + GAP, top),
      ];
    }),
    [[x + GAP / 3, entry], [x + width - GAP / 3, exit]].map(([cx, cy]) =>
      shape("circle", { cx, cy: y + cy, r: 3.5, class: "box" })),
  ];
  return { width, height, entry, exit, draw };
}

function framed(view, stream, inner) {
  const title = stream.split ? `${stream.name}: ${stream.split} \u2192 ${stream.join}` : stream.name;
  const [width, height] = [inner.width + 2 * PAD, inner.height + TITLE + PAD];
  const draw = (x, y) => [
    shape("rect", { x, y, width, height, rx: 8, class: "frame" }),
    label(x + PAD, y + 13, shorten(`\u25be ${title}`, Math.floor(inner.width / 6.5)),
      { class: "quiet title", onclick: () => view.fold(stream, true) }),
    wire(`M${x} ${y + TITLE + inner.entry}h${PAD}M${x + width} ${y + TITLE + inner.exit}h${-PAD}`),
    inner.draw(x + PAD, y + TITLE),
  ];
  return { width, height, entry: TITLE + inner.entry, exit: TITLE + inner.exit, draw };
}

function streamLayout(view, stream, room) {
  if (!stream.kind) return filterLayout(view, stream);
  if (stream.isFolded || !stream.children.length)
    return foldedLayout(view, stream.name, [stream], () => view.fold(stream, false));
  const isChain = stream.kind === "pipeline";
  const isCut = !isChain && !stream.showsAll && stream.children.length > FEWEST_BRANCHES + 1;
  const shown = isCut ? stream.children.slice(0, FEWEST_BRANCHES) : stream.children;
  const within = room - 2 * PAD - (isChain ? GAP : 2 * GAP);
  const parts = shown.map((child) => streamLayout(view, child, within));
  if (isCut) {
    const rest = stream.children.slice(FEWEST_BRANCHES);
    parts.push(foldedLayout(view, `${rest.length} more branches`, rest, () => view.showAll(stream)));
  }
  const inner = isChain ? chainLayout(parts, room - 2 * PAD) : fanLayout(parts, stream.kind === "feedbackloop");
  return framed(view, stream, inner);
}

function drawGraph(view, top, room) {
  const layout = streamLayout(view, top, room - 4);
  const [width, height] = [layout.width + 4, layout.height + 4];
  const zoom = height < 200 ? Math.min(Math.max(room / width, 1), 1.4) : 1;
  return shape("svg", { width: zoom * width, height: zoom * height, viewBox: `0 0 ${width} ${height}` }, layout.draw(2, 2));
}
