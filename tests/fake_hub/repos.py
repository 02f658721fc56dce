"""The stand-in's storage: git-like repos in memory."""

import hashlib
import uuid
from dataclasses import dataclass, field


class Refusal(Exception):
    def __init__(self, status, message, code=""):
        self.status, self.message, self.code = status, message, code


def is_large(path):
    return path.endswith((".parquet", ".png", ".gz", ".whl"))


def blob_id(content):
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def content_id(path, content):
    return hashlib.sha256(content).hexdigest() if is_large(path) else blob_id(content)


@dataclass
class Pull:
    number: int
    title: str
    description: str
    author: str
    base: str
    status: str = "open"


@dataclass
class Repo:
    name: str
    kind: str = "dataset"
    private: bool = False
    commits: dict = field(default_factory=dict)  # id -> {path: bytes}, oldest first
    branches: dict = field(default_factory=dict)  # also holds "refs/pr/N"
    tags: dict = field(default_factory=dict)
    pulls: list = field(default_factory=list)

    def __post_init__(self):
        self.commit({".gitattributes": b"*.parquet filter=lfs\n"})

    def resolve(self, revision):
        commit = (self.branches | self.tags).get(revision, revision)
        if commit not in self.commits:
            raise Refusal(404, f"Invalid rev id: {revision}", "RevisionNotFound")
        return commit

    def files(self, revision="main"):
        return self.commits[self.resolve(revision)]

    def commit(self, changes, branch="main"):
        """Apply {path: bytes, or None to delete} to a branch."""
        before = self.commits.get(self.branches.get(branch), {})
        self.branches[branch] = commit = hashlib.sha1(uuid.uuid4().bytes).hexdigest()
        self.commits[commit] = {
            path: content for path, content in (before | changes).items() if content is not None
        }
        return commit

    def merge(self, number):
        """Merge a pull request, refusing it if `main` has changed the same files otherwise."""
        pull = self.pulls[number - 1]
        base, theirs, ours = self.files(pull.base), self.files(f"refs/pr/{number}"), self.files()
        changes = {
            path: theirs.get(path) for path in base | theirs if base.get(path) != theirs.get(path)
        }
        if any(ours.get(path) not in (base.get(path), new) for path, new in changes.items()):
            raise Refusal(409, "This pull request has conflicts")
        pull.status = "merged"
        return self.commit(changes)

    def listing(self, revision):
        """Folders and files, as the tree and paths-info calls describe them."""
        entries = {}
        for path, content in sorted(self.files(revision).items()):
            folder = path
            while folder := folder.rpartition("/")[0]:
                entries[folder] = {"type": "directory", "path": folder, "oid": "0" * 40}
            size = len(content)
            entries[path] = {"type": "file", "path": path, "size": size, "oid": blob_id(content)}
            if is_large(path):
                pointer = {"oid": content_id(path, content), "size": size, "pointerSize": 130}
                entries[path] |= {"lfs": pointer, "oid": blob_id(repr(pointer).encode())}
        return entries
