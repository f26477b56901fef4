# Copy into .gitlab-ci.yml. It spreads one audit over four runners, merges their work, and shows the results as tests.
# The repository's go.mod pins lemmacheck as a tool: see docs/ci.md.
lemmacheck-shard:
  image: golang:1.26
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  parallel: 4
  script:
    - go tool lemmacheck check claims --effort 10 --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shard-$CI_NODE_INDEX.json"
  artifacts:
    paths: [shard-*.json]

lemmacheck:
  image: golang:1.26
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  needs: [lemmacheck-shard]
  script:
    - go tool lemmacheck merge shard-*.json --json report.json --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: junit.xml
