"""Train the forager by PPO in PyTorch, in the style of CleanRL: `python with_ppo.py [UPDATES]`.

The actor has the shape of the scenario's `mlp`, so it is saved as that controller's genome.
"""

import sys

import torch
from torch import nn

from animarium import api

UPDATES = int(sys.argv[1]) if sys.argv[1:] else 150
ENVS, STEPS, EPOCHS, MINIBATCHES = 256, 64, 4, 4
DISCOUNT, TRACE_DECAY, CLIP, LEARNING_RATE = 0.98, 0.95, 0.2, 3e-3

torch.manual_seed(1)
torch.set_num_threads(1)
envs = api.make_vector_env("forager.yaml", ENVS)
senses, motors = envs.single_observation_space.shape[0], envs.single_action_space.shape[0]
actor = nn.Sequential(nn.Linear(senses, 8), nn.Tanh(), nn.Linear(8, motors), nn.Tanh())
critic = nn.Sequential(nn.Linear(senses, 64), nn.Tanh(), nn.Linear(64, 1), nn.Flatten(-2))
log_spread = nn.Parameter(torch.full((motors,), -0.5))
optimiser = torch.optim.Adam([*actor.parameters(), *critic.parameters(), log_spread], LEARNING_RATE)


def policy(observations: torch.Tensor) -> torch.distributions.Distribution:
    normal = torch.distributions.Normal(actor(observations), log_spread.exp())
    return torch.distributions.Independent(normal, 1)


@torch.no_grad()
def collect(seen: torch.Tensor, ended: torch.Tensor) -> tuple:
    """Return a batch of experience with its advantages, and where the environments now stand."""
    steps = []
    for _ in range(STEPS):
        action = policy(seen).sample()
        after, reward, died, over = map(torch.tensor, envs.step(action.numpy())[:4])
        # The step after an episode's end only restarts it, so there is nothing to learn from it.
        steps.append((seen, action, reward.float(), critic(after) * ~died, died | over, ~ended))
        seen, ended = after, died | over
    observations, actions, rewards, futures, ends, real = map(torch.stack, zip(*steps, strict=True))
    values = critic(observations)
    advantages = rewards + DISCOUNT * futures - values
    for step in reversed(range(STEPS - 1)):
        advantages[step] += DISCOUNT * TRACE_DECAY * ~ends[step] * advantages[step + 1]
    chances = policy(observations).log_prob(actions)
    batch = [own[real] for own in (observations, actions, chances, advantages, advantages + values)]
    return batch, rewards.mean().item(), seen, ended


def learn(batch: list[torch.Tensor]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(batch[0])).chunk(MINIBATCHES):
            observations, actions, chances, advantages, returns = (own[rows] for own in batch)
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            ratios = (policy(observations).log_prob(actions) - chances).exp()
            gains = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
            optimiser.zero_grad()
            (nn.functional.mse_loss(critic(observations), returns) / 2 - gains.mean()).backward()
            optimiser.step()


seen, ended = torch.tensor(envs.reset(seed=1)[0]), torch.zeros(ENVS, dtype=torch.bool)
for update in range(UPDATES):
    optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - update / UPDATES)
    batch, reward, seen, ended = collect(seen, ended)
    learn(batch)
    if update % 10 == 0:
        print(f"update {update}: {600 * reward:.1f} more fruit than poison per minute")

# A layer of `mlp` is its biases, and then a row of weights for each of its inputs.
weights = torch.cat([part.flatten() for n in (0, 2) for part in (actor[n].bias, actor[n].weight.T)])
with api.Evaluator("forager.yaml") as evaluate:
    print(evaluate.test(weights.detach().numpy()))
    print("Wrote", evaluate.save(weights.detach().numpy(), "brain.json"))
