"""What the tests of --explain share."""

import json
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
KINDS, BANK = HERE / "kinds.hs", HERE / "bank.hs"
EDGES = support.PROGRAMS / "edges.hs"
H100 = ("--platform", support.ROOT / "platforms/xeon-h100.xml")


def explain(rendering, *arguments, **options):
    return support.run(support.HSC, f"--explain={rendering}", *arguments, **options).stdout.decode()


def report(*arguments, **options):
    return json.loads(explain("json", *arguments, **options))


def awkward_source(folder):
    """A copy of edges.hs whose name and text would break out of any format that did not escape."""
    source = Path(folder, 'a"b\\n&amp;<img src=x onerror=alert(1)>\x1b[31m é.hs')
    comment = b"// </script><script>window.broken = 1</script> <!-- \xff @\n"
    source.write_bytes(comment + EDGES.read_bytes())
    return source
