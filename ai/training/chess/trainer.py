"""The optimiser's step, on a CPU or a GPU, and its checkpoints."""

from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from ai.training.chess.dense_loss import dense_loss, features_of, labels_of, tiles_of
from ai.training.chess.model import Model
from ai.training.chess.network_shape import KING_BUCKET_OF
from ai.training.chess.sparse_gradient import STRIP_WIDTH, Layers, SparseGradient


def sparse_backward(model: Model, samples: Tensor) -> float:
    """Adds the gradient to the model's parameters, on the CPU, and returns the total loss."""
    features, *others = model.layers()
    strips = features.view(-1, model.width // STRIP_WIDTH, STRIP_WIDTH).transpose(0, 1)
    layers = [strips.contiguous(), *others]
    gradients = [torch.zeros_like(layer) for layer in layers]
    arrays = (Layers(*(each.detach().numpy() for each in group)) for group in (layers, gradients))
    memory = samples.view(torch.uint8).flatten().numpy()
    loss: float = SparseGradient(*arrays, model.output_scale).add(memory)
    torch.autograd.backward(layers, gradients)
    return loss


class Trainer:
    """Trains networks on the same batches, so that their widths can be compared."""

    def __init__(self, models: list[Model], device: torch.device) -> None:
        self.on_gpu = device.type == "cuda"
        self.models = nn.ModuleList(models).to(device)
        self.rate = torch.zeros((), device=device)
        self.optimiser = torch.optim.AdamW(
            self.models.parameters(), self.rate, (0.9, 0.995), fused=True, capturable=self.on_gpu
        )
        self._king_bucket_of = torch.tensor(list(KING_BUCKET_OF), device=device)
        self._compiled_losses = torch.compile(self.dense_losses, disable=not self.on_gpu)

    def dense_losses(self, samples: Tensor, labels: Tensor) -> Tensor:
        dtype = torch.bfloat16 if self.on_gpu else torch.float
        tiles = tiles_of(features_of(samples), self._king_bucket_of, dtype)
        return torch.stack([dense_loss(model, tiles, labels) for model in self.models])

    def mean_losses(self, samples: Tensor) -> list[float]:
        if not self.on_gpu:
            return [sparse_backward(model, samples) / len(samples) for model in self.models]
        with torch.no_grad():
            return (self.dense_losses(samples, labels_of(samples)) / len(samples)).tolist()

    def stepper(self, next_batch: Callable[[], Tensor]) -> Callable[[], None]:
        """A function that takes one step. On a GPU, it replays the step as a CUDA graph."""

        def step() -> None:
            samples = next_batch()
            self.optimiser.zero_grad()
            if self.on_gpu:
                self._compiled_losses(samples, labels_of(samples)).sum().backward()
            else:
                self.mean_losses(samples)
            self.optimiser.step()
            for model in self.models:
                model.clip()

        if not self.on_gpu:
            return step
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            for _ in range(3):  # Compiling cannot be recorded.
                step()
        with torch.cuda.graph(graph, stream=stream):
            step()
        return graph.replay

    def save(self, folder: Path, progress: dict[str, float]) -> None:
        """Each file is replaced whole, since a run may be killed and an engine may map one."""
        state = {"models": self.models.state_dict(), "optimiser": self.optimiser.state_dict()}
        draft = folder / "draft"
        torch.save(state | {"progress": progress}, draft)
        draft.replace(folder / "checkpoint.pt")
        for model in self.models:
            draft.write_bytes(model.encode())
            draft.replace(folder / f"network{model.width}.bin")

    def resume(self, folder: Path) -> dict[str, float]:
        """The progress that was saved in `folder`. It is empty for a new run."""
        if not (folder / "checkpoint.pt").exists():
            return {}
        state = torch.load(folder / "checkpoint.pt", self.rate.device)
        self.models.load_state_dict(state["models"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.optimiser.param_groups[0]["lr"] = self.rate
        return dict(state["progress"])
