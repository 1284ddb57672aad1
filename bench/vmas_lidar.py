"""The speed of VMAS with one robot, whose 32 rays look among eight solid things."""

import time

import torch
import vmas

ENVS, STEPS = 512, 300

torch.set_num_threads(1)
sizes = {"n_agents": 1, "n_targets": 8, "n_lidar_rays_entities": 32}
env = vmas.make_env("discovery", ENVS, seed=0, **sizes)
started = time.process_time()
for _ in range(STEPS):
    env.step([2 * torch.rand(ENVS, 2) - 1])
print(ENVS * STEPS / (time.process_time() - started))
