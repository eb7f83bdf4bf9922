"""Runs the comment step of action.yml against a mock of GitHub's API on 127.0.0.1.

The mock follows "REST API endpoints for issue comments": three routes, pages of 30 and at most 100
in the order of their ids, a body of at most 65,536 characters, and 403 for a token that only reads.
"""

import json
import os
import re
import subprocess
import tempfile
import threading
import unittest
import urllib.parse
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

TOP = Path(__file__).resolve().parent.parent
BOT = {"login": "github-actions[bot]"}
ISSUES = "/repos/shop/till/issues"
PICTURES = "https://example.com/shop/till/actions/runs/1/artifacts/2"
MARK = "<!-- flamefold: profiles -->"
comments: list[dict[str, Any]] = []


class GitHub(BaseHTTPRequestHandler):
    def answer(self, status: int, value: Any) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def do_GET(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        query = dict(urllib.parse.parse_qsl(url.query))
        size = min(100, int(query.get("per_page", 30)))
        start = size * (int(query.get("page", 1)) - 1)
        if url.path != f"{ISSUES}/7/comments" or not self.headers["Authorization"]:
            return self.answer(404, {"message": "Not Found"})
        self.answer(200, comments[start:start + size])

    def write(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        route = f"{self.command} {self.path}"
        if self.headers["Authorization"] != "Bearer writes":
            return self.answer(403, {"message": "Resource not accessible by integration"})
        if len(body) > 65536:
            return self.answer(422, {"message": "Validation Failed"})
        if route == f"POST {ISSUES}/7/comments":
            add_comment(BOT, body)
            return self.answer(201, comments[-1])
        for comment in comments:
            if route == f"PATCH {ISSUES}/comments/{comment['id']}":
                comment["body"] = body
                return self.answer(200, comment)
        self.answer(404, {"message": "Not Found"})

    do_POST = do_PATCH = write

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


def add_comment(user: Any, body: str) -> None:
    comments.append({"id": 1000 + len(comments), "user": user, "body": body})


class CommentTest(unittest.TestCase):
    def setUp(self) -> None:
        comments.clear()
        self.server = HTTPServer(("127.0.0.1", 0), GitHub)
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)

    def run_step(self, verdict: str, **changes: str) -> str:
        """Returns the step's log, and what it added to the job's summary."""
        step = (TOP / "action.yml").read_text().split("- name: Comment")[1].split("- name:")[0]
        with tempfile.TemporaryDirectory() as work:
            if verdict:
                Path(work, "verdict.md").write_text(verdict, encoding="utf-8")
            inputs = {"WORK": work, "TOKEN": "writes", "NAME": "profiles", "PULL_REQUEST": "7",
                      "PICTURES": PICTURES, "COMMIT": "c0ffee1"} | changes
            self.assertEqual(set(re.findall(r"([A-Z_]+): \$", step)), set(inputs))
            runner = {"PATH": os.environ["PATH"], "GITHUB_ACTION_PATH": str(TOP),
                      "GITHUB_API_URL": f"http://127.0.0.1:{self.server.server_port}",
                      "GITHUB_REPOSITORY": "shop/till", "GITHUB_STEP_SUMMARY": f"{work}/summary"}
            command = re.findall(r"run: (.*)", step)[0]
            log = subprocess.check_output(["sh", "-c", command], env=runner | inputs, text=True)
            return log + Path(work, "summary").read_text()

    def test_a_second_run_updates_the_comment_however_many_came_before(self) -> None:
        for _ in range(200):
            add_comment({"login": "reviewer"}, "Looks good")
        self.run_step("## Failed: −1\n")
        self.assertIn("## Failed: −1", comments[200]["body"])
        self.run_step("## Passed\n")
        self.assertEqual(len(comments), 201)
        self.assertRegex(comments[200]["body"], f"(?s)^## Passed.*{PICTURES}.*c0ffee1.*{MARK}$")

    def test_only_its_own_comment_under_its_own_name_is_replaced(self) -> None:
        add_comment({"login": "reviewer"}, MARK)
        add_comment(None, MARK)
        add_comment(BOT, f"Another action quotes {MARK} here")
        self.run_step("## Passed\n", NAME="arm64")
        before = [comment["body"] for comment in comments]
        self.run_step("## Failed\n")
        self.assertEqual([comment["body"] for comment in comments[:-1]], before)

    def test_a_token_that_only_reads_leaves_the_link_in_the_summary(self) -> None:
        said = self.run_step("## Failed\n", TOKEN="reads")
        self.assertEqual(comments, [])
        self.assertIn("pull-requests: write", said)
        self.assertIn(PICTURES, said)

    def test_a_run_that_broke_off_leaves_no_earlier_pass_standing(self) -> None:
        self.run_step("## Passed\n")
        self.run_step("", PICTURES="")
        self.assertRegex(comments[0]["body"], "^## Error")

    def test_the_longest_summary_fits(self) -> None:
        self.run_step("x" * 60000)
        self.assertEqual(len(comments), 1)

    def test_a_push_gets_no_comment(self) -> None:
        self.assertIn(PICTURES, self.run_step("## 1 changed\n", PULL_REQUEST=""))
        self.assertEqual(comments, [])


if __name__ == "__main__":
    unittest.main()
