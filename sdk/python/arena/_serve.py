"""Serves an agent as the gRPC service of proto/arena/v1/agent_service.proto."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from . import _wire as wire
from ._episode import AgentError, Codec, Episode, explain

if TYPE_CHECKING:
    from argparse import Namespace

_PROTOCOL_VERSION = 1
_MEMORY_LIMIT = 2
_MOST_REQUEST_BYTES = 256 << 20
_MOST_CALLS = 256


def serve(agent_class: type, arguments: Sequence[str] | None = None) -> None:
    """Serves the agent over gRPC until it is interrupted. `arguments` default to the command line's; see --help.

    Call it under `if __name__ == "__main__":`. Each episode gets a new instance of the class, on a thread of its own.
    """
    if "ARENA_AGENT_FILE" in os.environ:
        raise AgentError('serve() is only for remote play: put it under `if __name__ == "__main__":`')
    options = _parse(arguments)
    try:
        import grpc
    except ImportError:
        sys.exit(f"serving needs grpcio, which {sys.executable} lacks: install python3-grpcio, or `pip install grpcio`")
    try:
        service = _Service(grpc, agent_class, _token(options.token_file))
        server, entrant = _listen(grpc, service, options)
    except (AgentError, OSError, UnicodeError) as error:
        sys.exit(f"cannot serve {agent_class.__name__}: {error}")
    print(entrant, flush=True)
    game = "GAME" if service.game == "custom" else service.game
    print(f"serving {agent_class.__name__}; enter it with: arena run {game} {entrant}", file=sys.stderr)
    try:
        server.wait_for_termination()
    except KeyboardInterrupt:
        server.stop(0).wait(1)


class _Service:
    def __init__(self, grpc: Any, agent_class: type, token: str) -> None:
        if len(Codec.games) != 1:
            raise AgentError("cannot tell which game it plays: import the module arena.GAME of exactly one game")
        self._grpc = grpc
        self._agent_class = agent_class
        [self.game] = Codec.games
        self._token = token

    def handler(self) -> Any:
        return self._grpc.method_handlers_generic_handler("arena.v1.AgentService", {
            "Describe": self._grpc.unary_unary_rpc_method_handler(self._describe),
            "Play": self._grpc.stream_stream_rpc_method_handler(self._play),
        })

    def _describe(self, _request: bytes, context: Any) -> bytes:
        self._admit(context)
        return wire.text(1, self._agent_class.__name__) + wire.text(2, self.game) + wire.integer(3, _PROTOCOL_VERSION)

    def _play(self, requests: Iterator[bytes], context: Any) -> Iterator[bytes]:
        self._admit(context)
        episode = None
        for data in requests:
            request = wire.Message(data)
            if episode is None and self.game not in (request.message(1).text(1), "custom"):
                context.abort(self._grpc.StatusCode.INVALID_ARGUMENT,
                              f"the first request needs a Start for '{self.game}'")
            try:
                episode = episode or Episode(self._agent_class, self.game, request.message(1))
                action = episode.act(request.data(2))
            except (Exception, SystemExit) as error:
                detail = explain(error)
                print(detail, file=sys.stderr)
                kind = _MEMORY_LIMIT if isinstance(error, MemoryError) else 0
                yield wire.message(2, wire.integer(1, kind) + wire.text(2, detail))
                return
            yield wire.message(1, action)

    def _admit(self, context: Any) -> None:
        from hmac import compare_digest

        given = dict(context.invocation_metadata()).get("authorization", "")
        if self._token and not compare_digest(given.encode(), f"Bearer {self._token}".encode()):
            context.abort(self._grpc.StatusCode.UNAUTHENTICATED, "wrong or missing token")


def _parse(arguments: Sequence[str] | None) -> Namespace:
    from argparse import ArgumentParser

    parser = ArgumentParser(description="Serves this agent over gRPC, for `arena run GAME grpc://ADDRESS`.")
    parser.add_argument("--listen", metavar="ADDRESS", default="127.0.0.1:50051",
                        help="PORT, HOST:PORT or unix:PATH; port 0 picks a free one (default: %(default)s)")
    parser.add_argument("--token-file", metavar="FILE", help="the token that callers need (default: $ARENA_GRPC_TOKEN)")
    parser.add_argument("--tls-cert", metavar="FILE", help="the certificate chain, as PEM")
    parser.add_argument("--tls-key", metavar="FILE", help="its private key, as PEM")
    options = parser.parse_args(arguments)
    if bool(options.tls_cert) != bool(options.tls_key):
        parser.error("--tls-cert and --tls-key go together")
    return options


def _token(file: str | None) -> str:
    from pathlib import Path

    if file is None:
        return os.environ.get("ARENA_GRPC_TOKEN", "").strip()
    data = Path(file).read_bytes()
    token = data.decode("utf-16" if b"\0" in data else "utf-8-sig").strip()
    if not token:
        raise AgentError(f"there is no token in {file}")
    return token


def _listen(grpc: Any, service: _Service, options: Namespace) -> tuple[Any, str]:
    """A running server, and the AGENT that reaches it."""
    from concurrent.futures import ThreadPoolExecutor
    from pathlib import Path

    host, _, port = options.listen.rpartition(":")
    on_socket = options.listen.startswith("unix:")
    if not on_socket and not (port.isdecimal() and int(port) < 65536):
        raise AgentError(f"'{options.listen}' is not an address: write PORT, HOST:PORT or unix:PATH")
    host = host or "127.0.0.1"
    address = f"{host}:{port}"
    server = grpc.server(ThreadPoolExecutor(_MOST_CALLS), [service.handler()], options=[
        ("grpc.max_receive_message_length", _MOST_REQUEST_BYTES),
        # Otherwise a second server on the port would silently take half of the episodes.
        ("grpc.so_reuseport", 0),
    ])
    try:
        if options.tls_cert:
            pair = Path(options.tls_key).read_bytes(), Path(options.tls_cert).read_bytes()
            bound = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            bound = server.add_insecure_port(address)
    except RuntimeError:
        bound = 0
    if not bound:
        raise AgentError(f"cannot listen on {address}; is it in use?")
    server.start()
    return server, ("grpcs://" if options.tls_cert else "grpc://") + (address if on_socket else f"{host}:{bound}")
