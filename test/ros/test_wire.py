import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rclpy.serialization import deserialize_message, serialize_message
from rosbags.typesys import Stores, get_typestore

from animarium.api import Attitude, JointState, Scan, Signals
from animarium.ros.convert import CONVERSIONS
from animarium.ros.stamps import as_message, nanoseconds
from animarium.ros.wire import PACKINGS, Wire, stamp_of

NUMBERS = st.floats(-1e9, 1e9)
NAMES = st.sampled_from([(), ("a",), ("b",), ("knee", "größe"), ("größe", "knee")])


def numbers(count):
    return st.lists(NUMBERS, min_size=count, max_size=count)


def plain(signal):
    return {name: np.array(value).tolist() for name, value in vars(signal).items()}


TYPES = get_typestore(Stores.ROS2_JAZZY)
SIGNALS = {
    Signals: NAMES.flatmap(lambda n: st.builds(Signals, st.just(n), numbers(len(n)))),
    JointState: NAMES.flatmap(
        lambda n: st.builds(JointState, st.just(n), *[numbers(len(n)) | st.just(())] * 3)
    ),
    Scan: st.builds(Scan, *[st.sampled_from([0, 0.1])] * 4, numbers(3) | st.just([math.inf])),
    Attitude: st.builds(Attitude, numbers(4), numbers(3)),
}


@pytest.mark.parametrize("kind", SIGNALS)
@given(data=st.data(), frame=st.text("ab/", max_size=9))
def test_both_ends_agree_with_rclpy_however_layouts_alternate(kind, data, frame):
    conversion = CONVERSIONS[kind]
    writer, beside, reader = (Wire(kind, conversion, topic) for topic in ("/a", "/a", "/far"))
    message = conversion.message()
    message.header.frame_id, quick = frame, 0
    signals = data.draw(st.lists(SIGNALS[kind], min_size=1, max_size=4))
    for step, signal in enumerate(signals * 3):
        sent = writer.write(message, as_message(stamp := 7 * 10**8 * step), signal)
        quick += isinstance(sent, bytes) or not any(PACKINGS[kind].split(signal)[1])
        if isinstance(sent, bytes) and kind is JointState:
            strict = TYPES.deserialize_cdr(sent, "sensor_msgs/msg/JointState")
            assert tuple(strict.effort) == signal.effort
        content = sent if isinstance(sent, bytes) else serialize_message(sent)
        heard = deserialize_message(content, conversion.message)
        assert (nanoseconds(heard.header.stamp), heard.header.frame_id) == (stamp, frame)
        assert plain(conversion.read(heard)) == plain(signal) == plain(reader.read(content))
        assert stamp_of(content) == stamp and plain(beside.read(content)) == plain(signal)
    assert quick >= 2 * len(signals)


def test_a_joint_that_is_not_finite_is_refused_in_a_known_layout_too():
    conversion = CONVERSIONS[JointState]
    writer, reader, message = (
        Wire(JointState, conversion, "/a"),
        Wire(JointState, conversion, "/far"),
        conversion.message(),
    )
    writer.write(message, as_message(0), sound := JointState(["a"], [1]))
    for _ in range(3):
        assert reader.read(writer.write(message, as_message(0), sound)) == sound
    with pytest.raises(ValueError, match="finite"):
        reader.read(
            writer.write(message, as_message(0), JointState.trusted(("a",), (math.nan,), (), ()))
        )


def test_a_reader_beside_a_writer_gets_what_was_sent_even_if_that_has_written_again():
    conversion = CONVERSIONS[JointState]
    writer, reader = (Wire(JointState, conversion, "/a") for _ in range(2))
    signals = [JointState(["a"], [position]) for position in (0, 1, 2, 2, 1)]
    sent = [writer.write(conversion.message(), as_message(0), signal) for signal in signals]
    assert [reader.read(content) for content in sent[1:]] == signals[1:]
