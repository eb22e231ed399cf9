MERGE (c:MirgraphChunk {id: $token + '/' + toString($number)})
SET c += {mirgraph: true, token: $token, base: $base, kind: $kind, data: $data}
