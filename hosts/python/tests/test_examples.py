import ipaddress
import json
import re
import subprocess
import sys

import pytest

import ray_sweep
import steer
from conftest import ROOT
from lockstride import Replay


def test_some_of_the_steered_bodies_reach_the_goal(capsys):
    steer.main()
    assert 0 < int(capsys.readouterr().out.split()[0]) < 1000


@pytest.mark.parametrize("page", ["python.md", "training.md"])
def test_the_guide_runs(page, tmp_path, monkeypatch):
    for folder in "examples", "hosts":
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    exec("".join(blocks), {})  # noqa: S102
    (written,) = tmp_path.glob("*.replay")
    assert Replay.read(written).last_tick > 0


def is_loopback(text):
    address = ipaddress.ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@pytest.mark.skipif(sys.platform != "linux", reason="it confines Ray with Linux's namespaces")
def test_a_sweep_on_ray_has_the_hashes_of_one_process_and_uses_only_loopback(tmp_path):
    """Ray runs where there is no other network, and none of it outlives the test. A trace shows what it tried."""
    confine = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
    loopback = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    calls = "trace=bind,connect,sendto,sendmsg,sendmmsg"
    trace = ["strace", "-f", "--seccomp-bpf", "-s", "0", "-e", calls, "-o", tmp_path / "trace"]
    command = [*confine, *loopback, *trace, sys.executable, ray_sweep.__file__]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=240)

    runs = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    alone = [ray_sweep.play(ray_sweep.make_game(*trial))["hash"] for trial in ray_sweep.TRIALS]
    assert [run["hash"] for run in runs] == alone
    assert len(set(alone)) == len(ray_sweep.TRIALS)

    lines = (tmp_path / "trace").read_text().splitlines()
    address = re.compile(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"')
    reached = [(found, line) for line in lines for found in address.findall(line)]
    assert reached
    assert [line for found, line in reached if not is_loopback(found) or "htons(53)" in line] == []
