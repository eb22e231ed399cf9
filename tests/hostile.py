"""Names that would do harm if they were taken for markup, a formula or Cypher."""

NAMES = ["<script>", "=cmd|x", "a'b\"c", "}) DETACH DELETE n //", "</script><img src=x onerror=alert(1)> & co"]
