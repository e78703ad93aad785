import pytest

from ai.native.free_memory import free_bytes

NESTED_V2 = {
    "proc/self/cgroup": "0::/outer/inner\n",
    "sys/fs/cgroup/outer/inner/memory.max": "max\n",
    "sys/fs/cgroup/outer/inner/memory.current": "100\n",
    "sys/fs/cgroup/outer/memory.max": "5000\n",
    "sys/fs/cgroup/outer/memory.current": "3000\n",
    "sys/fs/cgroup/outer/memory.stat": "active_file 7\ninactive_file 500\n",
}
CONTAINER_V1 = {
    "proc/self/cgroup": "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n0::/\n",
    "sys/fs/cgroup/memory/memory.limit_in_bytes": "4000\n",
    "sys/fs/cgroup/memory/memory.usage_in_bytes": "1000\n",
    "sys/fs/cgroup/memory/memory.stat": "inactive_file 1\ntotal_inactive_file 200\n",
}
ULIMIT = {
    "proc/self/limits": "Max address space         4096                 unlimited            bytes\n",
    "proc/self/status": "VmPeak:\t    3 kB\nVmSize:\t    1 kB\n",
}


@pytest.mark.parametrize(
    ("files", "free"),
    [
        (NESTED_V2 | {"sys/fs/cgroup/outer/inner/memory.high": "900\n"}, 800),
        (NESTED_V2 | {"sys/fs/cgroup/outer/memory.high": "max\n"}, 2500),
        (NESTED_V2, 2500),
        (CONTAINER_V1, 3200),
        (ULIMIT, 3072),
    ],
)
def test_linux_takes_the_tightest_limit(tmp_path, files, free):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert free_bytes(tmp_path) == free


def test_this_system_answers(tmp_path):
    assert free_bytes() > 0
    assert free_bytes(tmp_path) > 10**6
