title: Thin evidence
description: >-
  A service runs out of CPU, and metrics are the only witness. The verdict is weak, so nothing runs
  unattended, and OpsPilot lists what to collect.

reported:
  title: Search is slow and some requests fail
  service: mobile-api
  alerts:
    - name: HighLatency
      service: mobile-api
      severity: warning
      summary: The p95 latency of mobile-api has been above 500 ms for 5 minutes
      secondsAgo: 150

namespace: shop
seed: 37
withhold: [logs, spans, slow-queries, cluster, probe]

drifts:
  # The cause: a job inside the service starts to use most of its cores.
  - { secondsAgo: 470, service: ranking-service, backgroundCores: 2.1 }

changes:
  # The decoy: a flag of a service that stays healthy.
  - secondsAgo: 510
    service: profile-service
    kind: flag
    key: avatars.rounded
    to: true
    author: flag-service

services:
  - name: mobile-api
    operation: GET /v2/search
    requestsPerSecond: 150
    calls: [{ service: profile-service, share: 0.6 }, { service: search-service, share: 0.8 }]
    workMs: 10
    cpuMsPerRequest: 5
    replicas: 3
    releases: [{ version: 12.4.0 }]
    profile: { mode: auto }

  - name: search-service
    operation: GET /search
    calls: [{ service: catalog-service }, { service: ranking-service }]
    workMs: 25
    cpuMsPerRequest: 8
    memoryMib: 880
    replicas: 3
    releases: [{ version: 7.1.0 }]
    profile: { mode: auto }

  - name: ranking-service
    operation: POST /rank
    workMs: 35
    cpuMsPerRequest: 10
    memoryMib: 720
    replicas: 3
    releases: [{ version: 0.42.1 }]
    profile: { mode: auto }

  - name: catalog-service
    operation: GET /products
    workMs: 16
    cpuMsPerRequest: 5
    memoryMib: 510
    replicas: 2
    releases: [{ version: 4.0.7 }]
    profile: { mode: auto }

  - name: profile-service
    operation: GET /profiles/{id}
    workMs: 9
    cpuMsPerRequest: 4
    memoryMib: 190
    replicas: 2
    releases: [{ version: 2.0.3 }]
    config: { avatars.rounded: false }
    profile: { mode: auto }
