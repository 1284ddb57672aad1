import math
from concurrent.futures import ThreadPoolExecutor

from scenarios import cruiser, simulate

from animarium.runtime.client import WorldClient
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.session import Session


def test_a_client_steers_a_world_from_another_thread_without_ros():
    with simulate(cruiser(forward=0.1), physics="planar") as sim, ThreadPoolExecutor() as threads:
        session = Session(sim, 5, math.inf, Interrupts())
        session.paused, client = True, WorldClient(session)
        running = threads.submit(session.run)
        try:
            assert client.call("step", 2) == (True, "paused at 2 s", "", 2)
            assert client.call("spawn", "items: [{kind: fruit}]").document == '["fruit/0"]'
            refused = client.call("spawn", "agents: [{name: a, body: a.urdf, controller: {}}]")
            assert (refused.success, "cannot name a file" in refused.message) == (False, True)
        finally:
            client.submit("pause", False)
        assert running.result(60) == "duration"
        late = threads.submit(client.call, "reset")
        client.close()
        assert late.result(60)[:2] == (False, "the run has ended")
