"""Four days of a video feed, in the layout of the TuringTopia click contest.

A click depends on the position, the device, the video, their shared topic and the course of the visit.
It lengthens the gap to the next impression and often opens the video's page, which is what look-ahead finds.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nextbuy.simulate.click.population import NETWORKS, Devices, Videos, make_devices, make_videos
from nextbuy.simulate.click.profiles import write_apps, write_users
from nextbuy.simulate.click.visits import TEST_DAY, Impressions, browse
from nextbuy.simulate.tools import Columns, csv_writer

SAMPLE_SCALE = 0.002
DEMO_SCALE = 0.01
DEVICES_PER_CHUNK = 8_000


def write(data: Path, truth: Path, scale: float, seed: int) -> None:
    rng = np.random.default_rng(seed)
    devices, videos = make_devices(rng, scale), make_videos(rng, scale)
    write_users(data / "user.csv", rng, devices)
    write_apps(data / "app.csv", rng, devices)

    train_rows = test_rows = 0
    with csv_writer(data / "train.csv") as train, csv_writer(data / "test.csv") as test, csv_writer(truth) as answers:
        for first in range(0, len(devices.ids), DEVICES_PER_CHUNK):
            chunk = np.arange(first, min(first + DEVICES_PER_CHUNK, len(devices.ids)))
            shown = browse(rng, devices, videos, chunk).sample(frac=1, random_state=rng)
            known, hidden = shown[shown["day"] < TEST_DAY], shown[shown["day"] == TEST_DAY]

            train(
                {
                    "id": train_rows + 1 + np.arange(len(known)),
                    "target": known["clicked"].to_numpy(np.int8),
                    "timestamp": pa.array(known["click_ms"].to_numpy(), mask=~known["clicked"].to_numpy()),
                    **_context(known, devices, videos),
                }
            )
            numbers = pa.array(test_rows + 1 + np.arange(len(hidden))).cast(pa.string())
            ids = pc.binary_join_element_wise("test", numbers, "_")
            test({"id": ids, **_context(hidden, devices, videos)})
            answers({"id": ids, "target": hidden["clicked"].to_numpy(np.int8)})
            train_rows, test_rows = train_rows + len(known), test_rows + len(hidden)


def _context(shown: Impressions, devices: Devices, videos: Videos) -> Columns:
    """The columns that the train and test files share."""
    device = shown["device"].to_numpy()
    return {
        "deviceid": devices.ids.take(device),
        "newsid": videos.ids[shown["video"]],
        "guid": devices.guids.take(device),
        "pos": shown["position"].to_numpy(),
        "app_version": devices.app_versions.take(device),
        "device_vendor": devices.vendors.take(device),
        "netmodel": pa.array(list(NETWORKS)).take(shown["network"].to_numpy()),
        "osversion": devices.os_versions.take(device),
        "lng": shown["lng"].to_numpy(),
        "lat": shown["lat"].to_numpy(),
        "device_version": devices.models.take(device),
        "ts": shown["ms"].to_numpy(),
    }
