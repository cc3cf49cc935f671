"""Many students who press Check together, on a server started here on loopback."""

import asyncio
import re
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def served(problems, level):
    arguments = [sys.executable, "-m", "grader", "serve", problems, "--port", "0", "--feedback", level]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stderr.readline())[1])
        finally:
            server.terminate()


def wave(port, bodies, spread):
    """The seconds within which 95% were answered, and how many failed. Each student has loaded the page before."""

    async def request(connection, line, body=""):
        reader, writer = connection
        start = time.perf_counter()
        writer.write(f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        return time.perf_counter() - start, not head.startswith(b"HTTP/1.1 200")

    async def student(connection, body, delay):
        await asyncio.sleep(delay)
        return await request(connection, "POST /check", body)

    async def everyone():
        connections = [await asyncio.open_connection("127.0.0.1", port) for _ in bodies]
        for connection in connections:
            await request(connection, "GET /")
        delays = (spread * number / len(bodies) for number in range(len(bodies)))
        results = await asyncio.wait_for(asyncio.gather(*map(student, connections, bodies, delays)), 60)
        for _, writer in connections:
            writer.close()
        return results

    times, failures = zip(*asyncio.run(everyone()), strict=True)
    return sorted(times)[int(0.95 * len(times)) - 1], sum(failures)
