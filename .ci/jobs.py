"""Runs commands side by side, one for each core."""
import concurrent.futures
import os
import subprocess


def run_all(commands):
    """Takes commands by name, prints what the failing ones wrote, and returns their names."""
    def run(name):
        result = subprocess.run(commands[name], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if result.returncode != 0:
            print(result.stdout, flush=True)
        return result.returncode

    with concurrent.futures.ThreadPoolExecutor(int(os.environ.get("KINEO_JOBS", os.cpu_count()))) as pool:
        return [name for name, status in zip(commands, pool.map(run, commands)) if status != 0]
