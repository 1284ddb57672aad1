import pytest
from commands import wait_for
from rclpy.task import Future
from std_msgs.msg import String
from std_srvs.srv import SetBool

from animarium.ros.graph import DEEP, Executor, Graph


def lose_announcements(node):
    """Another executor is told of what waits, and drops it. That is what the race leaves."""
    other = Executor(context=node.context)
    other.add_node(node)
    other.create_task(other.remove_node, node)
    other.spin_once(0)
    other.shutdown()


@pytest.mark.parametrize("announced", [False, True])
def test_what_waits_for_a_joining_node_is_handled_once_and_in_order(announced):
    heard, asked, never = [], [], Future()

    def answer(request, response):
        asked.append(request.data)
        response.success = request.data
        return response

    with Graph() as graph:
        sender = graph.node("_sender")
        publisher = sender.create_publisher(String, "words", DEEP)
        client = sender.create_client(SetBool, "question")
        graph.spin(0)
        node = graph.node("_joining")
        node.create_subscription(String, "words", lambda word: heard.append(word.data), DEEP)
        node.create_service(SetBool, "question", answer)
        wait_for(lambda: publisher.get_subscription_count() and client.service_is_ready())
        for word in "abc":
            publisher.publish(String(data=word))
        answered = client.call_async(SetBool.Request(data=True))
        if not announced:
            lose_announcements(node)
        wait_for(answered.done, lambda: graph.spin(0.05), seconds=10)
        graph.spin(0.1, until=never)
    assert (heard, asked, answered.result().success) == (["a", "b", "c"], [True], True)
