import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest

from tests.site import TREEMEND, environment, running_site

# Every value of every row, as Django reads it, and the id that the next project gets.
DUMP = """
import json
from django.apps import apps
from treebank import projects
for model in sorted(apps.get_models(), key=lambda model: model._meta.label):
    if model._meta.app_label not in ("knox", "auth", "contenttypes"):
        for row in model._base_manager.order_by("pk").values_list():
            row = [bytes(one).hex() if isinstance(one, bytes | memoryview) else one for one in row]
            print(model._meta.label, json.dumps(row, default=str, sort_keys=True))
"""
NEW_PROJECT = (
    "from treebank.projects import create_project; made = create_project(lead=None, name='é')"
)


def treemend(data, *arguments, succeeds=True, **settings):
    command = [*TREEMEND, *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(data, **settings), capture_output=True, text=True
    )
    assert (done.returncode == 0) == succeeds and "Traceback" not in done.stderr, done.stderr
    return done.stdout if succeeds else done.stderr


def shell(data, code, **settings):
    return treemend(data, "shell", "--no-imports", "-c", code, **settings)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The demo's data folder with a backup in it, made while a save was under way."""
    data = tmp_path_factory.mktemp("site")
    treemend(data, "demo")
    shell(data, NEW_PROJECT + "; made.delete()")
    (data / "models/own").mkdir(parents=True)
    (data / "models/own/weights").write_bytes(b"\0\1")
    with closing(sqlite3.connect(data / "treemend.sqlite3")) as writer:
        writer.execute("UPDATE treebank_project SET name = 'Not yet saved'")
        treemend(data, "backup", data / "site.zip")
        writer.rollback()
    return data


def test_a_backup_goes_from_sqlite_to_postgresql_and_back(site, servers, tmp_path):
    server, laptop = tmp_path / "server", tmp_path / "laptop"
    treemend(server, "restore", site / "site.zip", **servers)
    original = shell(site, DUMP)
    assert "annotation.Revision" in original and shell(server, DUMP, **servers) == original
    assert shell(server, NEW_PROJECT + "; print(made.pk); made.delete()", **servers) == "3\n"
    treemend(server, "backup", tmp_path / "again.zip", **servers)
    treemend(laptop, "restore", tmp_path / "again.zip")
    assert shell(laptop, DUMP + NEW_PROJECT + "; print(made.pk)") == original + "4\n"
    for name in ("secret-key", "models/own/weights"):
        assert (laptop / name).read_bytes() == (site / name).read_bytes()
    assert (
        (site / "site.zip").stat().st_mode & 0o077
        == (laptop / "secret-key").stat().st_mode & 0o077
        == 0
    )


def test_nothing_is_ever_overwritten(site):
    assert "not empty" in treemend(site, "restore", site / "site.zip", succeeds=False)
    assert "exists" in treemend(site, "backup", site / "site.zip", succeeds=False)


def test_a_damaged_backup_is_refused(site, tmp_path):
    with zipfile.ZipFile(site / "site.zip") as archive:
        entry = archive.getinfo("tables/annotation_revision.jsonl")
    data = bytearray((site / "site.zip").read_bytes())
    data[entry.header_offset + 200] ^= 0xFF
    (tmp_path / "bad.zip").write_bytes(data)
    assert "not a whole" in treemend(tmp_path, "restore", tmp_path / "bad.zip", succeeds=False)


def test_serve_backs_up_before_it_migrates_and_an_older_backup_opens(site, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    treemend(old, "restore", site / "site.zip")
    treemend(old, "migrate", "crowd", "zero")
    with running_site(old, "--no-worker"):
        (backup,) = (old / "backups").iterdir()
    treemend(new, "restore", backup)
    assert shell(new, DUMP) == shell(site, DUMP)


def test_a_database_from_another_version_is_left_alone(site, tmp_path):
    treemend(tmp_path, "restore", site / "site.zip")
    with closing(sqlite3.connect(tmp_path / "treemend.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'jobs', '9999_later', '2030-01-01')"
        )
    assert "another version" in treemend(tmp_path, "serve", "--port", "0", succeeds=False)
