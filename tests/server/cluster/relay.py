"""The network between one server and the tests' PostgreSQL, which fails when told to.

It runs on threads, because a server connects from its event loop while it starts.
"""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    def __init__(self, postgres):
        self.lose_answer_to = None
        """The next request with these bytes arrives, but its connection ends before the answer."""
        self.answers_lost = 0
        self.held = []
        """What is waiting for `mend`."""
        self._postgres = postgres
        self._whole = Event()
        self._whole.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._acceptor = Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def to(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self._listener.getsockname()[1]}/")

    def cut(self):
        """Nothing passes and nothing is closed. What is sent meanwhile arrives after `mend`."""
        self._whole.clear()

    def mend(self):
        self._whole.set()

    def close(self):
        self.mend()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                server, _ = self._listener.accept()
                Thread(target=self._join, args=[server], daemon=True).start()

    def _join(self, server):
        with server, socket.create_connection(("127.0.0.1", self._postgres.port)) as database:
            doomed = Event()
            back = Thread(target=self._pump, args=[database, server, doomed, True], daemon=True)
            back.start()
            self._pump(server, database, doomed, False)
            back.join()

    def _pump(self, source, sink, doomed, answers):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := source.recv(65536):
                if not self._whole.is_set():
                    self.held.append(data)
                    self._whole.wait()
                if answers and doomed.is_set():
                    self.answers_lost += 1
                    break
                if self.lose_answer_to and self.lose_answer_to in data:
                    self.lose_answer_to = None
                    doomed.set()
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
