#!/usr/bin/python3
"""Prints the generated parts of the manual, from JSON on standard input.

build/texeltap filters --json | scripts/make_docs.py filters > docs/filters.md    # and see make_pictures.py
./run bench --json > bench.json
scripts/make_docs.py table < bench.json                          # for docs/performance.md
scripts/make_docs.py chart < bench.json > docs/performance.svg
"""

import argparse
import html
import itertools
import json
import sys
from collections.abc import Iterator
from typing import Any

from filter_examples import command_for

Entry = dict[str, Any]


def accepted(param: Entry) -> str:
    if param["type"] == "choice":
        return ", ".join(f"`{choice}`" for choice in param["choices"])
    if param["type"] in ("number", "integer"):
        low, high = param["range"]
        return f"{low:g} to {high:g}" + (", whole" if param["type"] == "integer" else "")
    return f"{param['type']}, optional" if param.get("optional") else str(param["type"])


def default(param: Entry) -> str:
    value = param.get("default")
    if isinstance(value, list):
        value = "; ".join(" ".join(f"{number:g}" for number in row) for row in value)
    return "" if value is None else f"`{value}`"


def filters(entries: list[Entry]) -> Iterator[str]:
    yield "# Filters\n"
    yield "<!-- Generated from the filters' own descriptions by scripts/make_docs.py. -->\n"
    yield "[Pixels](pixels.md) has the rules that all of them follow, and what `border` means. Each picture shows the"
    yield "example's source on the left, and its result on the right."
    for group, members in itertools.groupby(entries, key=lambda entry: str(entry["group"])):
        yield f"\n## {group}"
        for entry in members:
            yield f"\n### {entry['name']}\n\n{entry['help']}"
            params = [param for param in entry["params"] if param["key"] != "border"]
            if len(params) < len(entry["params"]):
                yield "It takes `border`."
            if entry["name"] == "expr":
                yield "[Expressions](expressions.md) describes the language."
            yield f"\n![Before and after {entry['name']}](filters/{entry['name']}.webp)\n"
            yield f"```sh\n{command_for(entry['name'])}\n```"
            if params:
                yield "\n| Key | Default | Takes | Meaning |\n|---|---|---|---|"
            for param in params:
                yield f"| `{param['key']}` | {default(param)} | {accepted(param)} | {param['help']} |"


def table(results: list[Entry]) -> Iterator[str]:
    yield "| Case | Microseconds | Times `memcpy` | Peer | Its microseconds | Times faster |\n|---|--:|--:|---|--:|--:|"
    for row in results:
        peer = f"{row['peer']} | {row['peer_us']:.0f} | {row['peer_us'] / row['us']:.2f}" if row["peer"] else " | | "
        yield f"| `{row['case']}` | {row['us']:.1f} | {row['us'] / row['copy_us']:.2f} | {peer} |"


def chart(results: list[Entry]) -> Iterator[str]:
    """A bar for each case that NPP has too: our time as a share of NPP's."""
    rows = [row for row in results if (row["peer"] or "").startswith("NPP")]
    left, full, step, top = 130, 380, 22, 50
    height = top + step * len(rows) + 12
    longest = max(1.0, *(row["us"] / row["peer_us"] for row in rows))
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" '
    yield f'font-size="13"><rect width="720" height="{height}" fill="#fff"/>'
    device = html.escape(rows[0]["device"])
    yield f'<text x="12" y="24" font-size="15">Time on {device}: texeltap in blue, NPP in grey. Shorter is better.</text>'
    for number, row in enumerate(rows):
        y = top + step * number
        ours = full * row["us"] / row["peer_us"] / longest
        yield f'<text x="{left - 8}" y="{y + 9}" text-anchor="end">{html.escape(row["case"])}</text>'
        yield f'<rect x="{left}" y="{y - 3}" width="{full / longest:.1f}" height="16" fill="#ddd"/>'
        yield f'<rect x="{left}" y="{y}" width="{max(ours, 1):.1f}" height="10" fill="#2b7bd6"/>'
        yield f'<text x="{left + full + 10}" y="{y + 9}">{row["us"]:.0f} against {row["peer_us"]:.0f} us</text>'
    yield "</svg>"


def main() -> None:
    parts = {"filters": filters, "table": table, "chart": chart}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    print("\n".join(parts[parser.parse_args().part](json.load(sys.stdin))))


if __name__ == "__main__":
    main()
