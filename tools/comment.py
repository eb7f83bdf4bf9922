"""Keeps the action's one comment on a pull request up to date: comment.py VERDICT.md.

action.yml sets the environment. The job's summary has the verdict already, and here gets the link
to the pictures. A comment that cannot be written, as on a fork's pull request, fails nothing.
"""

import itertools
import json
import os
import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any, Iterator, Optional

# The workflow's token may not ask who it is, but it always writes under this name.
OWN_LOGIN = "github-actions[bot]"
PAGE_SIZE = 100
TIMEOUT_SECONDS = 30
NO_VERDICT = "## Error: flamefold did not finish\n\nThe job's log says why.\n"


def call(method: str, path: str, body: Optional[str] = None) -> Any:
    request = urllib.request.Request(
        f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues/{path}",
        method=method,
        data=None if body is None else json.dumps({"body": body}).encode(),
        headers={
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": "flamefold",
            "X-GitHub-Api-Version": "2022-11-28",
        },
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['TOKEN']}")
    with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
        return json.load(response)


def comments_on(pull_request: str) -> Iterator[Any]:
    for page in itertools.count(1):
        comments = call("GET", f"{pull_request}/comments?per_page={PAGE_SIZE}&page={page}")
        yield from comments
        if len(comments) < PAGE_SIZE:
            return


def is_ours(comment: Any, mark: str) -> bool:
    """Anyone can copy the mark, and a deleted account leaves no user."""
    login = (comment["user"] or {}).get("login")
    return bool(login == OWN_LOGIN and comment.get("body", "").rstrip().endswith(mark))


def publish(pull_request: str, text: str) -> None:
    mark = f"<!-- flamefold: {urllib.parse.quote(os.environ['NAME'])} -->"
    body = f"{text}\n{mark}"
    for comment in comments_on(pull_request):
        if is_ours(comment, mark):
            call("PATCH", f"comments/{comment['id']}", body)
            return
    call("POST", f"{pull_request}/comments", body)


def footer() -> str:
    url = os.environ["PICTURES"]
    pictures = f"[Download the pictures]({url}) and open `index.html`. " if url else ""
    return f"\n{pictures}This is the verdict on {os.environ['COMMIT']}.\n"


def warn(failure: OSError) -> None:
    refused = isinstance(failure, urllib.error.HTTPError) and failure.code in (403, 404)
    advice = " It needs `pull-requests: write`, which a fork never gets." if refused else ""
    print(
        f"::notice title=flamefold::No comment was written ({failure}).{advice} "
        "The verdict is in the job's summary."
    )


def main() -> None:
    verdict = Path(sys.argv[1])
    text = verdict.read_text(encoding="utf-8") if verdict.exists() else NO_VERDICT
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
        summary.write(footer())
    if not os.environ["PULL_REQUEST"]:
        return
    try:
        publish(os.environ["PULL_REQUEST"], text + footer())
    except OSError as failure:
        warn(failure)


if __name__ == "__main__":
    main()
