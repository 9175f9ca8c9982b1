"""The one training loop."""

import time
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training.export import export
from training.muon import Muon
from training.networks import Network
from training.recipe import Recipe, Sample

MUON_RATE, ADAM_RATE, WEIGHT_DECAY = 0.02, 0.004, 0.03
WARM_UP = 60  # steps
REPORT_EVERY = 200  # steps; a checkpoint and a model to try are written as often
AVERAGED = 60  # steps


@dataclass(frozen=True)
class Run:
    data: Path
    checkpoint: Path
    steps: int
    rate: float  # times the usual learning rate
    seed: int
    workers: int  # processes that make samples; 0 makes them in this one


class Samples(IterableDataset[Sample]):
    def __init__(self, recipe: Recipe, data: Path, seed: list[int]) -> None:
        self.recipe, self.data, self.seed = recipe, data, seed

    def __iter__(self) -> Iterator[Sample]:
        worker = get_worker_info()
        return self.recipe.samples(self.data, np.random.default_rng([*self.seed, worker.id if worker else 0]))


def has_bfloat16(device: torch.device) -> bool:
    """It nearly halves the network's time where the hardware has it, and is far slower where it is emulated."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def train(network: Network, recipe: Recipe, run: Run) -> None:
    """Train in place, going on from the run's checkpoint if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    kernels = {name: p for name, p in network.named_parameters() if p.ndim == 4 and not name.startswith("head")}
    others = [p for name, p in network.named_parameters() if name not in kernels]
    optimisers = {
        MUON_RATE: Muon(kernels.values(), MUON_RATE, WEIGHT_DECAY),
        ADAM_RATE: torch.optim.AdamW(others, ADAM_RATE, weight_decay=0),
    }
    done = 0
    if run.checkpoint.exists():
        saved = torch.load(run.checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        done = saved["step"]

    # At a high learning rate the weights jitter, and their average is a far better model than any one of them.
    average = deepcopy(network)
    batches = DataLoader(Samples(recipe, run.data, [run.seed, done]), recipe.batch, num_workers=run.workers)
    totals: Counter[str] = Counter()
    began = time.monotonic()
    for step, batch in zip(range(done + 1, run.steps + 1), batches, strict=False):
        batch = {name: values.to(device) for name, values in batch.items()}
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            maps = network(batch["picture"].contiguous(memory_format=torch.channels_last))
        losses = recipe.losses(maps.float(), batch)
        network.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        schedule = run.rate * min((step - done) / WARM_UP, 1.01 - step / run.steps)
        for rate, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * schedule
            optimiser.step()
        for mean, values in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
            if mean.is_floating_point():
                mean.lerp_(values, 1 / AVERAGED)
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % REPORT_EVERY == 0:
            figures = ", ".join(f"{name} {total / REPORT_EVERY:.4f}" for name, total in totals.items())
            print(f"Step {step} of {run.steps}, {time.monotonic() - began:.0f} s: {figures}", flush=True)
            totals.clear()
            unfinished = run.checkpoint.with_suffix(".part")
            torch.save({"network": network.state_dict(), "step": step}, unfinished)
            unfinished.replace(run.checkpoint)
            export(deepcopy(average).to("cpu"), recipe, run.checkpoint.with_suffix(".onnx"))
    network.to("cpu").eval()
