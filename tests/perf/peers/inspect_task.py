from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import generate


@task
def sums(bank: str, in_flight: int):
    limit = GenerateConfig(max_connections=in_flight)
    return Task(
        dataset=json_dataset(bank, FieldSpec(input="question", target="answer")),
        solver=generate(),
        scorer=model_graded_qa(model=get_model("openai-api/local/inspect-judge", config=limit)),
        config=limit,
    )
