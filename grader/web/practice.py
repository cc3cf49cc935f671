"""Which questions a practice page may mark. Where trees are drawn, the others are everybody's graded work."""

from functools import cache

from grader.errors import GraderError
from grader.grading.mark import QuestionId
from grader.problems.problem import Problem
from grader.sets.problem_set import ProblemSet

SAMPLES = 20  # practice trees that must all share an answer, for it to count as everybody's


def graded_questions(problem_set: ProblemSet) -> frozenset[QuestionId]:
    """Those whose key is the same on a practice page as on the graded sheets. None if no tree is drawn."""

    @cache
    def sample(id: str, number: int) -> Problem | None:
        try:
            return problem_set.random_problems[id].first_fit(f"sample {number}", graded=False)[1]
        except GraderError:
            return None

    def is_shared(problem: Problem, question_id: str) -> bool:
        question = problem.questions[question_id]
        if problem.id not in problem_set.random_problems or not question.kind.is_solved:
            return True
        samples = filter(None, (sample(problem.id, number) for number in range(SAMPLES)))
        return all(other.questions[question_id].is_right(question.answer) for other in samples)

    problems = problem_set.problems.values() if problem_set.random_problems else ()
    return frozenset((problem.id, id) for problem in problems for id in problem.questions if is_shared(problem, id))
