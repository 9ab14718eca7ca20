"""The chart of hsc's speed over its CPU peers': workloads in rows, and settings in panels."""

import math
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet

from bench.figures import Figure
from bench.image import summary
from bench.image.workloads import WORKLOADS
from bench.results import Results

COLOURS = {"Halide": "#1b6ca8", "OpenCV": "#e08a2e"}
MEAN = "Geometric mean"
BAR = 0.38
STYLE = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "hsc"}


def ratios(results: Results, table: str, peer: str) -> dict[str, Figure]:
    cells = results.column(table, f"Over {peer}")
    return {cell.row: cell.figure for cell in cells} | (
        {MEAN: summary.mean_of(cells)} if cells else {}
    )


def draw_bars(panel: Axes, peer: str, figures: dict[str, Figure], places: dict[str, float]) -> None:
    """A bar starts at 1, so one that points left is a loss."""
    shift = BAR * (list(COLOURS).index(peer) - 0.5)
    for title, figure in figures.items():
        y, value, high = places[title] + shift, figure.median, max(figure.samples)
        panel.barh(y, value - 1, BAR * 0.92, left=1, color=COLOURS[peer], label=peer, zorder=2)
        panel.plot([min(figure.samples), high], [y, y], color="#222222", linewidth=0.7, zorder=3)
        panel.annotate(
            f"{value:.{2 if value < 2 else 1}f}",
            (max(high, 1), y),
            xytext=(3, 0),
            textcoords="offset points",
            va="center_baseline",
            size=7.5,
            weight="bold" if title == MEAN else "normal",
            color="#b3261e" if value < 1 else "#222222",
        )


def draw_axes(panel: Axes, low: float, high: float) -> None:
    panel.set_xscale("log", base=2)
    panel.set_xlim(min(low / 1.15, 0.7), high * 2)
    powers = range(math.ceil(math.log2(min(low / 1.15, 0.7))), math.ceil(math.log2(high)) + 1)
    ticks = [2.0**power for power in powers if len(powers) < 8 or power % 2 == 0]
    panel.set_xticks(ticks, [f"{tick:g}×" for tick in ticks])
    panel.minorticks_off()
    panel.tick_params(length=0)
    panel.grid(axis="x", color="#e3e3e3", zorder=0)
    panel.axvline(1, color="#222222", linewidth=0.9, zorder=4)
    for spine in panel.spines.values():
        spine.set_visible(False)


def draw(results: Results, path: Path) -> None:
    tables = [summary.table_name(*setting) for setting in summary.settings(results)]
    data = {table: {peer: ratios(results, table, peer) for peer in COLOURS} for table in tables}
    series = [figures for by_peer in data.values() for figures in by_peer.values()]
    samples = [v for figures in series for figure in figures.values() for v in figure.samples]
    titles = [w.title for w in WORKLOADS.values() if any(w.title in rows for rows in series)]
    places = {title: float(k) for k, title in enumerate(titles)} | {MEAN: len(titles) + 0.4}
    with matplotlib.rc_context(STYLE):
        size = (max(1.6 + 2.2 * len(tables), 7), 1.5 + 0.36 * len(places))
        sheet = Sheet(figsize=size, layout="constrained")
        panels = sheet.subplots(1, len(tables), sharey=True, squeeze=False)[0]
        for panel, table in zip(panels, tables, strict=True):
            for peer, figures in data[table].items():
                draw_bars(panel, peer, figures, places)
            draw_axes(panel, min(samples, default=1), max(samples, default=1))
            panel.axhspan(places[MEAN] - 0.6, places[MEAN] + 0.6, color="#f1f1f1", zorder=0)
            panel.set_title(table.removeprefix("CPU, "), size=10)
        panels[0].set_yticks(list(places.values()), list(places))
        panels[0].get_yticklabels()[-1].set_weight("bold")
        panels[0].set_ylim(places[MEAN] + 0.6, -0.6)
        keys = dict(zip(*panels[0].get_legend_handles_labels()[::-1], strict=True))
        names = [f"over {peer} {results.facts.get(peer, '').split(',')[0]}" for peer in keys]
        sheet.legend(keys.values(), names, loc="outside lower center", ncols=2, frameon=False)
        sheet.suptitle(f"hsc's speed over its peers'  ({results.facts.get('CPU', 'CPU')})", size=11)
        sheet.savefig(path, dpi=110, metadata={"Date": None} if path.suffix == ".svg" else None)
