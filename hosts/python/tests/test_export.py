"""`lockstride run --export`, read back with pyarrow."""

import json
import os
import signal
import subprocess
import time

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.feather
import pytest

from conftest import BINARY, POSITION, command_line, load, room

FORMATS = ["arrow", "csv"]
NAMES = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "'a", '="a",\r\nb']


def export(folder, description, extension, *args):
    (folder / "game.json").write_text(json.dumps(description))
    path = folder / f"run.{extension}"
    return path, command_line("run", folder / "game.json", "--export", path, *args)


def read(path, **types):
    if path.suffix == ".csv":
        convert = pa.csv.ConvertOptions(strings_can_be_null=True, column_types=types)
        return pa.csv.read_csv(
            path, parse_options=pa.csv.ParseOptions(newlines_in_values=True), convert_options=convert
        )
    table = pa.feather.read_table(path)
    table.validate(full=True)
    return table


@pytest.mark.parametrize("extension", FORMATS)
def test_every_row_and_event_is_the_games(tmp_path, extension):
    description = room(999)
    description["entities"].append({"name": "raft", "kind": "mover", "position": [3, 1]})
    watched = ["--watch", POSITION, "--watch", "mover.position@1", "--events", "*"]
    table = read(export(tmp_path, description, extension, "--ticks", 150, *watched)[0])

    game = load(description)
    positions = []
    handles = []
    events = []
    for _ in range(150):
        game.step()
        positions.append(game.column(POSITION).copy())
        handles.extend(game.column("entity.handle@1", kind="platformer").tolist())
        events.extend((event.seq, event.tick, event.topic, event.entity, event.payload) for event in game.events())

    bodies = table.filter(table[f"{POSITION}[0]"].is_valid())
    exported = np.stack([bodies[f"{POSITION}[{part}]"].to_numpy() for part in (0, 1)], axis=1)
    assert exported.tobytes() == np.concatenate(positions).tobytes()
    assert bodies["handle"].to_pylist() == handles
    assert bodies["tick"].to_pylist() == np.repeat(np.arange(1, 151), 1000).tolist()
    assert bodies["entity"].to_pylist() == (["player"] + [None] * 999) * 150

    rafts = table.filter(table["mover.position@1[0]"].is_valid()).select(["entity", "kind", "mover.position@1[0]"])
    assert rafts.to_pylist() == [{"entity": "raft", "kind": "mover", "mover.position@1[0]": 3}] * 150

    lines = table.filter(table["topic"].is_valid()).to_pylist()
    assert [(it["seq"], it["tick"], it["topic"], it["handle"], json.loads(it["payload"])) for it in lines] == events
    assert len(events) > 1000
    assert len(table) == 150 * 1001 + len(events)


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("scalar", ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64"])
def test_numbers_keep_their_bits(tmp_path, extension, scalar):
    dtype = np.dtype(f"{scalar[0]}{int(scalar[1:]) // 8}")
    numbers = np.frombuffer(np.random.default_rng(1).bytes(2000 * dtype.itemsize), dtype).copy()
    if dtype.kind == "f":
        numbers[~np.isfinite(numbers)] = 1
        numbers[:5] = [-0.0, 0.1, np.finfo(dtype).smallest_subnormal, np.finfo(dtype).min, np.finfo(dtype).max]
    else:
        numbers[:2] = [np.iinfo(dtype).min, np.iinfo(dtype).max]
    description = room(1999, schema={"columns": [{"name": "game.it@1", "kind": "platformer", "type": scalar}]})
    game = load(description)
    game.write("game.it@1", numbers)
    (tmp_path / "a.save").write_bytes(game.save())

    args = ["--load", tmp_path / "a.save", "--ticks", 1, "--watch", "game.it@1"]
    path, _ = export(tmp_path, description, extension, *args)
    column = read(path, **{"game.it@1": pa.from_numpy_dtype(dtype)})["game.it@1"].to_numpy()
    assert (column.dtype, column.tobytes()) == (dtype, numbers.tobytes())


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_exact_in_arrow_and_guarded_in_csv(tmp_path, name):
    description = room(entities=[{"name": name, "kind": "platformer"}])
    paths = [export(tmp_path, description, extension, "--ticks", 1, "--watch", POSITION)[0] for extension in FORMATS]
    assert [read(path)["entity"].to_pylist() for path in paths] == [[name], [f"'{name}"]]


@pytest.mark.parametrize("extension", FORMATS)
def test_a_run_of_no_ticks_has_only_the_headings(tmp_path, extension):
    table = read(export(tmp_path, room(), extension, "--ticks", 0, "--events", "*")[0])
    assert (table.column_names, len(table)) == (["tick", "entity", "handle", "kind", "seq", "topic", "payload"], 0)


@pytest.mark.skipif(not os.path.exists("/proc/self/io"), reason="it reads Linux's /proc")
@pytest.mark.parametrize("extension", FORMATS)
def test_an_endless_export_stays_small_in_memory_and_killing_it_leaves_only_the_old_file(tmp_path, extension):
    (tmp_path / "game.json").write_text(json.dumps(room(10_000)))
    path = tmp_path / f"run.{extension}"
    path.write_text("old")
    command = [BINARY, "run", "game.json", "--ticks", str(1 << 62), "--watch", POSITION, "--export", path]
    with subprocess.Popen(command, cwd=tmp_path) as run:
        try:
            while figure(run, "io", "wchar") < 120 << 20:
                assert run.poll() is None
                time.sleep(0.02)
            peak = figure(run, "status", "VmHWM") << 10
        finally:
            run.send_signal(signal.SIGKILL)
    assert peak < 50 << 20
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)


def figure(process, file, key):
    with open(f"/proc/{process.pid}/{file}") as lines:
        return next(int(line.split()[1]) for line in lines if line.startswith(key))
