"""The least that a Python gRPC server can do with a stream: it sends each message back, unread."""

from concurrent.futures import ThreadPoolExecutor

import grpc

echo = grpc.stream_stream_rpc_method_handler(lambda requests, _context: requests)
server = grpc.server(ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler("arena.v1.AgentService",
                                                                                  {"Play": echo})])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(f"127.0.0.1:{port}", flush=True)
server.wait_for_termination()
