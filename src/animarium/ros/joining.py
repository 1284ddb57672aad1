"""This module hands a node what arrived at the moment that it joined the events executor.

rmw_fastrtps counts the messages that are waiting, and only then starts to listen. One that
arrives in between is not announced until another follows, and none may if its sender awaits an
answer.
"""

from rclpy.node import Node

MOST = 1000
"""If a topic has more messages than this, they are still coming, and each announces the rest."""


def take_unannounced(node: Node) -> None:
    """Run the callbacks of the messages and requests that are waiting for a node."""
    for subscription in list(node.subscriptions):
        for _ in range(MOST):
            with subscription.handle:
                taken = subscription.handle.take_message(subscription.msg_type, subscription.raw)
            if taken is None:
                break
            subscription.callback(taken[0])
    for service in list(node.services):
        for _ in range(MOST):
            with service.handle:
                request, header = service.handle.service_take_request(service.srv_type.Request)
            if header is None:
                break
            service.send_response(service.callback(request, service.srv_type.Response()), header)
