// The curves of time against share, and the timeline.

// `traces` are { values, kind, name }, with values at even steps from 0 to 100%. `mark` is
// [share, seconds]. `pick`, if given, is called with the step that is clicked.
function drawCurves({ traces, device, mark, pick, width, height }) {
  const [left, right, top, bottom] = [58, width - 18, 22, height - 20];
  const most = 1.05 * Math.max(mark[1], ...traces.flatMap((trace) => trace.values)) || 1;
  const x = (share) => left + (right - left) * share;
  const y = (seconds) => bottom - ((bottom - top) * seconds) / most;
  const steps = traces[0].values.length - 1;
  const named = traces.filter((trace) => trace.name);
  return shape("svg", { width, height },
    [0, 0.5, 1].map((part) => [
      shape("path", { d: `M${left} ${y(part * most)}H${right}`, class: "axis" }),
      label(left - 6, y(part * most) + 4, timeText(part * most), { class: "quiet", "text-anchor": "end" }),
      label(x(part), bottom + 15, part === 0.5 ? `50% on ${device}` : `${100 * part}%`,
        { class: "quiet", "text-anchor": "middle" }),
    ]),
    traces.map(({ values, kind }) => shape("polyline", {
      points: values.map((value, i) => `${x(i / steps)},${y(value)}`).join(" "), class: `trace ${kind}` })),
    named.map(({ kind, name }, i) => [
      shape("path", { d: `M${left + 72 * i} 8h14`, class: `trace ${kind}` }),
      label(left + 72 * i + 18, 12, name, { class: "quiet" }),
    ]),
    shape("circle", { cx: x(mark[0]), cy: y(mark[1]), r: 5, class: "heat" }),
    traces[0].values.map((value, i) => shape("rect",
      { x: x((i - 0.5) / steps), y: top, width: (right - left) / steps, height: bottom - top,
        class: "handle", "data-step": i, onclick: () => pick?.(i) },
      shape("title", {}, `${Math.round((100 * i) / steps)}%: ${timeText(value)}`))));
}

// Items follow each other at the predicted pace, and each phase waits for its queue to be free.
function drawTimeline(devices, period, width) {
  const ITEMS = 4, LEFT = 92, ROW = 30;
  const lanes = [];
  for (const device of devices) {
    const phases = device.name === "cpu" ? [["compute", "cpu", ""]]
      : [["upload", "link", " upload"], ["compute", "gpu", " kernel"], ["download", "link", " download"]];
    let starts = Array.from({ length: ITEMS }, (_, item) => item * period);
    for (const [key, kind, name] of phases) {
      const seconds = device[`${key}_seconds`];
      let free = 0;
      starts = starts.map((ready) => (free = Math.max(ready, free) + seconds) - seconds);
      lanes.push({ name: device.name + name, kind, seconds, starts });
      starts = starts.map((start) => start + seconds);
    }
  }
  const end = Math.max(ITEMS * period, ...lanes.map((lane) => lane.starts.at(-1) + lane.seconds));
  const x = (seconds) => LEFT + ((width - LEFT - 4) * seconds) / end;
  const height = ROW * lanes.length;
  return shape("svg", { width, height: height + 22 },
    Array.from({ length: ITEMS + 1 }, (_, item) => [
      shape("path", { d: `M${x(item * period)} 0V${height}`, class: "axis" }),
      item % 2 ? null : label(x(item * period), height + 15, timeText(item * period),
        { class: "quiet", "text-anchor": x(item * period) > width - 30 ? "end" : "middle" }),
    ]),
    lanes.map(({ name, kind, seconds, starts }, row) => [
      label(0, ROW * row + 19, name),
      starts.map((start, item) => shape("rect",
        { x: x(start), y: ROW * row + 5, height: ROW - 10, rx: 3, class: kind, opacity: item % 2 ? 0.6 : 1,
          width: Math.max(x(start + seconds) - x(start) - 1, 1) },
        shape("title", {}, `${name}: ${timeText(seconds)}`))),
    ]));
}
