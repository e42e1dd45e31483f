"""Python runs this first in the server under test, which then notes each address that it uses."""

import os
import sys


def note(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    else:
        host = arguments[0] if event in ("socket.getaddrinfo", "socket.gethostbyname") else None
    if host is not None:
        with open(os.environ["ADDRESS_LOG"], "a") as log:  # noqa: PTH123
            print(host, file=log)


sys.addaudithook(note)
