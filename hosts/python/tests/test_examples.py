import ipaddress
import json
import re
import subprocess
import sys

import pytest

import ray_sweep
import steer
import train
from conftest import BINARY, ROOT
from lockstride import Replay


def test_some_of_the_steered_bodies_reach_the_goal(capsys):
    steer.main()
    assert 0 < int(capsys.readouterr().out.split()[0]) < 1000


def test_training_finishes_a_short_level_and_the_command_line_verifies_its_replay(tmp_path, capfd):
    game = json.loads(re.sub(r"//.*", "", train.COURSE.read_text()))
    game["level"]["rows"] = ["", "", ".@......#.......X", "####..####^^#####"]
    (tmp_path / "short.json").write_text(json.dumps(game))
    options = ["--out", tmp_path / "best.replay", "--lockstride", BINARY, "--generations", 40, "--until", 0.05]
    train.main([str(word) for word in [tmp_path / "short.json", *options]])
    *_, last_generation, _, verdict = capfd.readouterr().out.splitlines()
    assert 1 < int(re.match(r"generation (\d+)", last_generation)[1]) < 40
    assert "matched every hash" in verdict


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
def test_a_sweep_on_ray_has_the_results_of_one_process_and_uses_only_loopback(tmp_path):
    """Ray runs where there is no other network, and none of it outlives the test. A trace shows what it tried."""
    confine = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
    loopback = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    calls = "trace=bind,connect,sendto,sendmsg,sendmmsg"
    trace = ["strace", "-f", "--seccomp-bpf", "-s", "0", "-e", calls, "-o", tmp_path / "trace"]
    command = [*confine, *loopback, *trace, sys.executable, ray_sweep.__file__]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=240)

    runs = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    for run, trial in zip(runs, ray_sweep.TRIALS, strict=True):
        game = ray_sweep.make_game(*trial)
        finished = sum(ray_sweep.roll_out(game, seed) for seed in ray_sweep.SEEDS)
        assert run["finished"] == finished / (ray_sweep.ROLLOUTS * len(ray_sweep.SEEDS))
        assert run.items() >= ray_sweep.solve(game).items()
    assert {run["outcome"] for run in runs} == {"solved", "exhausted"}
    assert any(run["finished"] for run in runs)

    lines = (tmp_path / "trace").read_text().splitlines()
    address = re.compile(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"')
    reached = [(found, line) for line in lines for found in address.findall(line)]
    assert reached
    assert [line for found, line in reached if not is_loopback(found) or "htons(53)" in line] == []
