prompts: ["{{answer}}"]
providers: [echo]
tests: file://run.csv
defaultTest:
  options:
    provider: openai:gpt-4o-mini
  assert:
    - type: llm-rubric
      value: "Answers the question '{{question}}' with the fact: {{gold}}"
