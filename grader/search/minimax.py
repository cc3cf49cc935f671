"""The search that visits everything. The values themselves are `Run.worth`, which all algorithms share."""

from grader.search.run import Algorithm


class Minimax(Algorithm):
    def conventions(self) -> list[str]:
        return ["The search visits every node.", *super().conventions()]
