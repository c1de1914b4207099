import json

import pytest

START = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}


@pytest.mark.parametrize(("before", "code"), [([START, {"id": 2, "method": "shutdown"}], 0), ([START], 1), ([], 1)])
def test_the_exit_code_says_whether_the_client_shut_the_server_down(repo, before, code):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in (*before, {"method": "exit"})]
    wire = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    assert repo.run("server", stdin=wire).returncode == code
