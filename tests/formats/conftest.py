import json

import pytest

from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes as they are, and anything else as JSON."""

    def save(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=2)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def refusal():
    """The one-line message with which a reader refuses its arguments."""

    def refusal(read, *arguments):
        with pytest.raises(InputError) as caught:
            read(*arguments)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return refusal


@pytest.fixture
def quiz(save):
    return read_corpus(
        save("quiz.csv", "id,question,gold\na,Which river?,Loire\nb,Which year?,1911\nc,Whose boat?,\n")
    )


@pytest.fixture
def locomo_samples():
    return [
        {
            "sample_id": "talk-1",
            "conversation": {
                "speaker_a": "Ines",
                "speaker_b": "Olu",
                "session_10_date_time": "9:05 am on 2 June, 2021",
                "session_10": [{"speaker": "Olu", "dia_id": "D10:1", "text": "I sold the boat."}],
                "session_2_date_time": "1:10 pm on 3 March, 2021",
                "session_2": [
                    {
                        "speaker": "Ines",
                        "dia_id": "D2:1",
                        "text": "Look!",
                        "blip_caption": "a kiln",
                        "query": "raku",
                    }
                ],
                "session_11_date_time": "1:10 pm on 9 June, 2021",
            },
            "qa": [
                {
                    "question": "What did Ines show?",
                    "answer": "a kiln",
                    "evidence": ["D:2:01"],
                    "category": 4,
                },
                {"question": "When was it sold?", "answer": 2021, "evidence": ["D10:1; D2:1"], "category": 2},
                {
                    "question": "What did Ines sell?",
                    "adversarial_answer": "a boat",
                    "evidence": [],
                    "category": 5,
                },
                {"question": "What did Ines show?", "answer": "a kiln", "evidence": ["D"], "category": 4},
            ],
            "session_summary": {"session_2_summary": "Pottery, naïvely."},
        }
    ]


@pytest.fixture
def longmemeval_records():
    def record(id, answer):
        return {
            "question_id": id,
            "question_type": "multi-session",
            "question": f"How many kilns, {id}?",
            "answer": answer,
            "question_date": "2021/06/03 (Thu) 10:18",
            "haystack_dates": ["2021/03/03 (Wed) 02:21", "2021/04/01 (Thu) 09:00"],
            "haystack_session_ids": ["early", "late"],
            "haystack_sessions": [
                [{"role": "user", "content": f"Café {id}"}, {"role": "assistant", "content": "Nice."}],
                [{"role": "user", "content": "Three kilns.", "has_answer": True}],
            ],
            "answer_session_ids": ["late"],
        }

    return [record("one", 3), record("two", "three"), record("three_abs", "You never said.")]


@pytest.fixture
def beam_questions():
    return {
        "abstention": [{"question": "Whose kiln?", "ideal_response": "Not said.", "rubric": ["Not said."]}],
        "summarization": [
            {
                "question": "Sum up.",
                "ideal_summary": "A kiln.",
                "source_chat_ids": {"a": [1]},
                "rubric": ["kiln"],
            },
            {"question": "And then?", "ideal_summary": "A boat.", "source_chat_ids": [0], "rubric": ["boat"]},
        ],
    }
