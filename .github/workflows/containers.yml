name: Containers

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      NEO4J_URI: bolt://127.0.0.1:7687
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Make a password
        run: |
          password=$(openssl rand -hex 16)
          echo "::add-mask::$password"
          echo "NEO4J_PASSWORD=$password" >> "$GITHUB_ENV"
      - run: docker compose up --wait
      - name: Load, rank, write back and read
        shell: bash
        run: |
          uv run python -m ingest --starter
          uv run python -m analytics.rank --all --write
          uv run mirgraph query top_mirnas --param disease="breast cancer" | grep hsa-
      - name: Find communities with GDS
        run: uv run mirgraph communities --projection profiles --engine gds --write
      - name: Browser is served, with its content security policy
        shell: bash
        run: |
          curl --fail --silent --dump-header - --output /dev/null http://localhost:7474/browser/ \
            | grep -i "^content-security-policy:.*script-src 'self';"
      - if: failure()
        run: docker compose logs
      - if: always()
        run: docker compose down --volumes

  testcontainers:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      MIRGRAPH_TEST_SERVER: container
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run pytest
