#!/usr/bin/env python3
"""Trains a small network to find shapes, and shows its input, a layer and its answers while it learns.

The window gets a slider for the noise, and a box that makes the program wait at each step.
"""

import argparse
import itertools
import math

import texeltap
import torch
from torch import nn

CLASSES = ["background", "disc", "square", "ring"]
HEIGHT, WIDTH = 192, 256
BATCH = 16


def scenes(step: int, noise: float, device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """Pictures with one shape of each class, and their labels. The first one's shapes drift from step to step."""
    y = torch.arange(HEIGHT, device=device).view(1, -1, 1)
    x = torch.arange(WIDTH, device=device).view(1, 1, -1)
    corners = 0.1 + 0.3 * torch.rand(BATCH, 3, 2, 2, device=device)
    corners[0] = torch.tensor([[[0.1, 0.3], [0.2, 0.15]], [[0.15, 0.15], [0.3, 0.2]], [[0.35, 0.3], [0.35, 0.4]]])
    pictures = nn.functional.interpolate(corners, (HEIGHT, WIDTH), mode="bilinear", align_corners=True)
    labels = torch.zeros(BATCH, HEIGHT, WIDTH, dtype=torch.long, device=device)
    for label in (1, 2, 3):
        angle = 2 * math.pi * torch.rand(BATCH, 1, 1, device=device)
        size = 20 + 14 * torch.rand(BATCH, 1, 1, device=device)
        colour = 0.45 + 0.55 * torch.rand(BATCH, 3, 1, 1, device=device)
        angle[0], size[0] = step / 200 + label * 2 * math.pi / 3, 22 + 3 * label
        colour[0] = torch.tensor([0.95, 0.75, 0.5]).roll(label).view(3, 1, 1)
        across, down = x - WIDTH * (0.5 + 0.3 * angle.cos()), y - HEIGHT * (0.52 + 0.26 * angle.sin())
        distance = torch.maximum(across.abs(), down.abs()) if CLASSES[label] == "square" else across.hypot(down)
        inside = (distance < size) & (distance > (0.55 * size if CLASSES[label] == "ring" else -1))
        pictures = torch.where(inside[:, None], colour, pictures)
        labels = torch.where(inside, label, labels)
    return (pictures + noise * torch.randn_like(pictures)).clamp(0, 1), labels


def block(inputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, 64, 3, stride, dilation, dilation), nn.BatchNorm2d(64), nn.ReLU())


def boxes_of(labels: torch.Tensor) -> torch.Tensor:
    """The box around each class's pixels, worked out on their device. A class that is absent gets NaN."""
    masks = labels == torch.arange(1, len(CLASSES), device=labels.device).view(-1, 1, 1)

    def ends(hits: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return hits.float().argmax(1), hits.shape[1] - hits.flip(1).float().argmax(1)

    (left, right), (top, bottom) = ends(masks.sum(1) > 3), ends(masks.sum(2) > 3)
    return torch.stack([left, top, right, bottom], 1).where(masks.flatten(1).any(1, keepdim=True), math.nan)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, help="stop after so many; by default it runs until Ctrl-C")
    steps = parser.parse_args().steps
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    encoder = nn.Sequential(block(3, stride=2), block(64, stride=2)).to(device)
    head = nn.Sequential(
        *(block(64, dilation=dilation) for dilation in (2, 4, 8, 1)),
        nn.Conv2d(64, len(CLASSES), 1),
        nn.Upsample((HEIGHT, WIDTH), mode="bilinear"),
    ).to(device)
    optimiser = torch.optim.Adam([*encoder.parameters(), *head.parameters()], 3e-3)

    for step in itertools.islice(itertools.count(), steps):
        pictures, truth = scenes(step, texeltap.slider("noise", 0.0, 0.5, 0.03), device)
        features = encoder(pictures)
        scores = head(features)
        losses = nn.functional.cross_entropy(scores, truth, reduction="none")
        optimiser.zero_grad()
        losses.mean().backward()
        optimiser.step()

        labels = scores[0].argmax(0)
        texeltap.show(pictures[0], "input", step=step)
        texeltap.show(pictures[0], "prediction", step=step)
        texeltap.mask(labels, on="prediction", names=CLASSES)
        texeltap.boxes(boxes_of(labels), on="prediction", labels=CLASSES[1:])
        texeltap.show(features[0], "encoder", step=step, axes="chw")
        texeltap.show(losses[0], "loss", step=step, range=(0, 1))
        if texeltap.checkbox("wait"):
            texeltap.pause()


if __name__ == "__main__":
    main()
