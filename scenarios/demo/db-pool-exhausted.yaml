title: Connection pool exhausted
description: >-
  A customer says that orders fail and the payment page spins. No alert has fired. OpsPilot traces it to a
  setting, rolls that back and proves recovery, with nobody involved.

reported:
  title: Orders fail and the payment page keeps spinning
  complaint:
    secondsAgo: 40
    text: I have tried three times to place my order and it fails. The payment page just keeps spinning.

namespace: shop
seed: 11

changes:
  # The cause. It bites only when the service next reloads its settings.
  - secondsAgo: 600
    service: order-service
    kind: config
    key: db.pool.maxSize
    to: 8
    author: config-sync
    liveAfterSeconds: 60
  # The decoy: a harmless release of a victim, and nearer to the onset than the cause.
  - { secondsAgo: 552, service: payment-service, kind: deploy, to: 5.2.1, author: deploy-bot }

services:
  - name: storefront
    operation: POST /checkout
    requestsPerSecond: 400
    calls:
      - { service: catalog-service, share: 0.9 }
      - { service: cart-service, share: 0.7 }
      - { service: order-service, share: 0.5 }
      - { service: payment-service, share: 0.3 }
    workMs: 12
    cpuMsPerRequest: 3
    replicas: 4
    releases: [{ version: 8.14.0 }]
    chatter:
      - { level: WARN, message: 'Client closed the connection after {n}ms', everySeconds: 45 }
    profile: { mode: auto }

  - name: payment-service
    operation: POST /payments
    calls: [{ service: order-service, share: 0.9 }]
    workMs: 45
    cpuMsPerRequest: 5
    memoryMib: 420
    replicas: 2
    releases: [{ version: 5.2.0 }, { version: 5.2.1 }]
    chatter:
      - { level: ERROR, message: 'Card declined by the issuer, code {n}', everySeconds: 70 }
    profile: { mode: auto }

  - name: order-service
    operation: POST /orders
    calls: [{ service: inventory-service }]
    workMs: 125
    cpuMsPerRequest: 2.5
    memoryMib: 640
    replicas: 2
    releases: [{ version: 3.8.2 }]
    config: { db.pool.maxSize: 50, http.client.retries: 2 }
    database:
      name: orders
      url: jdbc:postgresql://orders-db:5432/orders?user=orders&password=demo-only-password
      poolSizeKey: db.pool.maxSize
      tables: [{ name: orders, rows: 2600000, indexes: [[id], [customer_id]] }]
      statements:
        - query: SELECT id, status, total FROM orders WHERE customer_id = $1
          table: orders
          filter: [customer_id]
          rowsReturned: 6
        - { query: UPDATE orders SET status = $2 WHERE id = $1, table: orders, filter: [id], rowsReturned: 1 }
    chatter:
      - { level: INFO, message: 'Outbox relay published {n} events', everySeconds: 30 }
    profile: { mode: auto }

  - name: cart-service
    operation: GET /carts/{id}
    workMs: 9
    cpuMsPerRequest: 2
    memoryMib: 210
    replicas: 2
    releases: [{ version: 2.3.4 }]
    chatter:
      - { level: INFO, message: 'Expired {n} abandoned carts', everySeconds: 60 }
    profile: { mode: auto }

  - name: catalog-service
    operation: GET /products/{id}
    workMs: 18
    cpuMsPerRequest: 3
    memoryMib: 510
    replicas: 3
    releases: [{ version: 4.0.7 }]
    chatter:
      - { level: WARN, message: 'Product {n} has no thumbnail, using the placeholder', everySeconds: 25 }
    profile: { mode: auto }

  - name: inventory-service
    operation: POST /reservations
    workMs: 14
    cpuMsPerRequest: 2
    replicas: 2
    releases: [{ version: 1.19.0 }]
    chatter:
      - { level: WARN, message: 'Stock of item {n} is below its reorder level', everySeconds: 90 }
    profile: { mode: auto }
