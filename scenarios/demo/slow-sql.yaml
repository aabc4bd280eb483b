title: Slow SQL statement
description: >-
  Product pages crawl, because a statement scans millions of rows. Two tickets wait for you: a read cache,
  turned on by canary steps, and an index that only a person may build.

reported:
  title: Product pages are slow
  service: product-page
  alerts:
    - name: HighLatency
      service: product-page
      severity: critical
      summary: The p95 latency of product-page has been above 1 s for 5 minutes
      secondsAgo: 200

namespace: shop
seed: 23

drifts:
  # The cause: an import makes a table that never needed an index 80 times larger.
  - { secondsAgo: 520, service: review-service, table: { name: reviews, rows: 4800000 } }

changes:
  # The decoy: a routine rotation, just before the onset.
  - secondsAgo: 545
    service: pricing-service
    kind: config
    key: rates.api.token
    to: demo-only-token-new
    author: secret-rotator

services:
  - name: edge-gateway
    operation: GET /*
    requestsPerSecond: 60
    calls: [{ service: product-page, share: 0.7 }, { service: search-service, share: 0.4 }]
    workMs: 4
    cpuMsPerRequest: 8
    memoryMib: 160
    replicas: 2
    releases: [{ version: 1.27.3 }]
    chatter:
      - { level: WARN, message: 'Rate limit reached for client {n}', everySeconds: 50 }
    profile: { mode: auto }

  - name: product-page
    operation: GET /products/{id}
    calls: [{ service: pricing-service }, { service: review-service, share: 0.9 }, { service: stock-service }]
    workMs: 30
    cpuMsPerRequest: 20
    memoryMib: 380
    replicas: 3
    releases: [{ version: 6.5.0 }]
    chatter:
      - { level: WARN, message: 'No translation for label {n}, using English', everySeconds: 35 }
    profile: { mode: auto }

  - name: review-service
    operation: GET /reviews
    workMs: 22
    cpuMsPerRequest: 18
    memoryMib: 560
    replicas: 3
    releases: [{ version: 2.11.4 }]
    config: { db.pool.maxSize: 40, cache.reads.enabled: false }
    database:
      name: catalog
      url: jdbc:postgresql://catalog-db:5432/catalog
      poolSizeKey: db.pool.maxSize
      cache: { key: cache.reads.enabled, enabledValue: true, hitRate: 0.99 }
      tables:
        - { name: reviews, rows: 60000, indexes: [[id]] }
        - { name: ratings, rows: 180000, indexes: [[product_id]] }
      statements:
        - query: SELECT average, votes FROM ratings WHERE product_id = $1
          table: ratings
          filter: [product_id]
          rowsReturned: 1
        - query: SELECT id, stars, body FROM reviews WHERE product_id = $1 ORDER BY created_at DESC LIMIT 20
          table: reviews
          filter: [product_id]
          rowsReturned: 20
    chatter:
      - { level: INFO, message: 'The moderation queue holds {n} reviews', everySeconds: 60 }
    profile:
      mode: auto
      readCache: { key: cache.reads.enabled, enabledValue: true }

  - name: pricing-service
    operation: GET /prices/{id}
    workMs: 11
    cpuMsPerRequest: 9
    replicas: 2
    releases: [{ version: 3.2.9 }]
    config: { rates.api.token: demo-only-token-old }
    chatter:
      - { level: INFO, message: 'Refreshed {n} exchange rates', everySeconds: 120 }
    profile: { mode: auto }

  - name: stock-service
    operation: GET /stock/{id}
    workMs: 8
    cpuMsPerRequest: 7
    memoryMib: 220
    replicas: 2
    releases: [{ version: 1.6.1 }]
    chatter:
      - { level: ERROR, message: 'Skipped row {n} of the warehouse feed: unknown item', everySeconds: 80 }
    profile: { mode: auto }

  - name: search-service
    operation: GET /search
    workMs: 40
    cpuMsPerRequest: 28
    memoryMib: 900
    replicas: 2
    releases: [{ version: 7.1.0 }]
    chatter:
      - { level: INFO, message: 'Merged {n} index segments', everySeconds: 40 }
    profile: { mode: auto }
