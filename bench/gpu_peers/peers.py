"""The GPU peers: how each is started, its forms of each workload, and where it is unlike hsc."""

import importlib.util
import os
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from bench.gpu_peers.serving import Server
from bench.image.workloads import WORKLOADS, Tolerance
from bench.programs import Unavailable, Workbench, execute

HERE = Path(__file__).parent
NPP_LIBRARIES = ("ial", "icc", "idei", "if", "ig", "im", "ist", "itc", "s", "c")


@dataclass
class Unlike:
    """A peer's nearest operation, where that is not quite the workload's."""

    note: str
    tolerance: Tolerance | None  # with none, the result is another: it is shown, but is no rival


@dataclass
class Peer:
    name: str
    servers: Callable[[Workbench], dict[str, Server]]  # by workload; raises Unavailable
    forms: dict[str, tuple[str, ...]]  # a workload that the peer lacks has none
    unlike: dict[str, Unlike] = field(default_factory=dict)


def require(module: str) -> None:
    if not importlib.util.find_spec(module):
        raise Unavailable(f"{sys.executable} lacks {module}")


def require_cuda() -> None:
    if not Path("/dev/nvidiactl").exists():
        raise Unavailable("there is no NVIDIA GPU")


def build_npp(bench: Workbench) -> Path:
    """NPP_PEER names a program that was built elsewhere, for a machine whose toolkit lacks NPP."""
    if "NPP_PEER" in os.environ:
        return Path(os.environ["NPP_PEER"]).resolve()
    nvcc = shutil.which("nvcc")
    if not nvcc or not (Path(nvcc).resolve().parent.parent / "include/npp.h").exists():
        raise Unavailable("there is no CUDA toolkit with NPP, and NPP_PEER is not set")
    program = bench.folder / "npp_peer"
    libraries = [f"-lnpp{name}" for name in NPP_LIBRARIES]
    execute([nvcc, "-O2", *sorted(HERE.glob("npp_*.c")), "-o", program, *libraries])
    return program


def npp_servers(bench: Workbench) -> dict[str, Server]:
    require_cuda()
    return dict.fromkeys(WORKLOADS, Server([build_npp(bench)], bench.folder / "npp.log"))


def torch_servers(bench: Workbench) -> dict[str, Server]:
    """A process for each workload, so that they compile at once."""
    require_cuda()
    require("torch")
    command = [sys.executable, "-m", "bench.gpu_peers.torch_peer"]
    environment = {"TORCHINDUCTOR_CACHE_DIR": str(bench.folder / "inductor")}
    return {
        name: Server(command, bench.folder / f"torch-{name}.log", environment) for name in WORKLOADS
    }


def umat_servers(bench: Workbench) -> dict[str, Server]:
    require("cv2")
    environment = {
        "OPENCV_OPENCL_DEVICE": os.environ.get("OPENCV_OPENCL_DEVICE", ":GPU:"),
        # Memory is kept for the next frame, on the device and on the host.
        "OPENCV_OPENCL_BUFFERPOOL_LIMIT": "2048MB",
        "MALLOC_ARENA_MAX": "1",
        "MALLOC_MMAP_MAX_": "0",
        "MALLOC_TRIM_THRESHOLD_": str(1 << 32),
    }
    command = [sys.executable, "-m", "bench.gpu_peers.umat_peer"]
    return dict.fromkeys(WORKLOADS, Server(command, bench.folder / "umat.log", environment))


WIDE_KERNEL = Unlike("61 taps", Tolerance(2))
TRUNCATING = Unlike("rounds down", Tolerance(2))

NPP = Peer(
    "NPP",
    npp_servers,
    dict.fromkeys(WORKLOADS, ("calls",))
    | {
        "box": ("calls", "two-passes"),
        "recursive": ("two-passes",),
        "gaussian": ("calls", "two-passes"),
        "unsharp": ("calls", "one-kernel"),
    },
    {
        "recursive": WIDE_KERNEL,
        "box": TRUNCATING,
        "gaussian": TRUNCATING,
        "edges": Unlike("rounds down", Tolerance(0, 0.03)),
        "canny": Unlike("not counted: it keeps weak edges that lead to no strong one", None),
        "bilateral": Unlike("weighs each lane apart", Tolerance(3, 0.01)),
        "lanczos": Unlike("three lobes", Tolerance(3, 0.01, 4)),
        "camera": Unlike("its own demosaicing", Tolerance(8, 0.05, 4)),
    },
)
TORCH = Peer(
    "torch.compile",
    torch_servers,
    dict.fromkeys(WORKLOADS, ("graph", "streams")) | {"canny": ("streams",)},
    {"recursive": WIDE_KERNEL},
)
UMAT = Peer(
    "UMat",
    umat_servers,
    # It has no kernel for demosaicing or for a 16-bit table, and a stream with state has one order.
    dict.fromkeys(WORKLOADS, ("1-threads", "4-threads"))
    | {"camera": (), "temporal": ("1-threads",)},
    {
        "recursive": WIDE_KERNEL,
        "edges": Unlike("rounds otherwise", Tolerance(0, 0.03)),
        "canny": Unlike("hysteresis of limited reach", Tolerance(0, 0.01)),
        "nl_means": Unlike("rounds distances", Tolerance(1, 0.01, 6)),
    },
)
PEERS = (NPP, TORCH, UMAT)
