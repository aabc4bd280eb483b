title: The likeliest fix is wrong
description: >-
  A release brings errors, but it also migrated the database, so rolling it back makes things worse.
  Verification sees that, undoes the rollback and calls a person.

reported:
  title: Checkouts fail with server errors
  service: checkout-api
  alerts:
    - name: HighErrorRate
      service: checkout-api
      severity: critical
      summary: More than 5% of requests to checkout-api have failed for 5 minutes
      secondsAgo: 230

namespace: shop
seed: 41

changes:
  # The cause.
  - secondsAgo: 580
    service: invoice-service
    kind: deploy
    to: 2.15.0
    author: deploy-bot
    liveAfterSeconds: 25
  # The decoy: a setting of a service that stays healthy.
  - secondsAgo: 660
    service: shipping-service
    kind: config
    key: quotes.cache.seconds
    to: 120
    author: config-sync

services:
  - name: storefront
    operation: POST /checkout
    requestsPerSecond: 120
    calls: [{ service: account-service, share: 0.8 }, { service: checkout-api, share: 0.8 }]
    workMs: 12
    cpuMsPerRequest: 7
    replicas: 3
    releases: [{ version: 8.14.0 }]
    chatter:
      - { level: WARN, message: 'Client closed the connection after {n}ms', everySeconds: 45 }
    profile: { mode: auto }

  - name: checkout-api
    operation: POST /checkouts
    calls: [{ service: shipping-service }, { service: invoice-service, share: 0.9 }]
    workMs: 24
    cpuMsPerRequest: 7
    memoryMib: 400
    replicas: 2
    releases: [{ version: 9.3.2 }]
    chatter:
      - { level: WARN, message: 'Voucher {n} has expired', everySeconds: 55 }
    profile: { mode: auto }

  - name: invoice-service
    operation: POST /invoices
    calls: [{ service: tax-service }]
    workMs: 38
    cpuMsPerRequest: 9
    memoryMib: 610
    replicas: 3
    releases:
      - version: 2.14.3
      - version: 2.15.0
        defect:
          share: 0.22
          error: |-
            java.lang.NullPointerException: Cannot invoke "TaxRegion.code()" because "region" is null [POST /invoices?api_key=demo-only-key&draft=false]
                at shop.invoice.TaxLines.forAddress(TaxLines.java:58) ~[invoice-service-2.15.0.jar:2.15.0]
                at shop.invoice.InvoiceBuilder.build(InvoiceBuilder.java:112) ~[invoice-service-2.15.0.jar:2.15.0]
                at shop.invoice.InvoiceController.create(InvoiceController.java:41) ~[invoice-service-2.15.0.jar:2.15.0]
        migration:
          name: V48__move_tax_rate_to_tax_lines
          olderReleases:
            share: 0.9
            error: |-
              org.postgresql.util.PSQLException: ERROR: column "tax_rate" of relation "invoices" does not exist
                  at shop.invoice.InvoiceRepository.save(InvoiceRepository.java:73) ~[invoice-service-2.14.3.jar:2.14.3]
    config: { db.pool.maxSize: 20 }
    database:
      name: billing
      url: jdbc:postgresql://billing-db:5432/billing
      poolSizeKey: db.pool.maxSize
      tables: [{ name: invoices, rows: 910000, indexes: [[order_id]] }]
      statements:
        - query: SELECT id, total FROM invoices WHERE order_id = $1
          table: invoices
          filter: [order_id]
          rowsReturned: 1
    chatter:
      - { level: INFO, message: 'Archived {n} invoices', everySeconds: 60 }
    # The team's word, which this release has made untrue.
    profile: { mode: auto, releaseRollbackIsSafe: true }

  - name: shipping-service
    operation: POST /quotes
    workMs: 28
    cpuMsPerRequest: 5
    replicas: 2
    releases: [{ version: 3.4.1 }]
    config: { quotes.cache.seconds: 60 }
    chatter:
      - { level: ERROR, message: 'Carrier {n} has no rate for this parcel', everySeconds: 75 }
    profile: { mode: auto }

  - name: tax-service
    operation: GET /rates
    workMs: 7
    cpuMsPerRequest: 4
    memoryMib: 180
    replicas: 2
    releases: [{ version: 1.8.0 }]
    chatter:
      - { level: INFO, message: 'Loaded {n} tax rules', everySeconds: 180 }
    profile: { mode: auto }

  - name: account-service
    operation: GET /accounts/{id}
    workMs: 10
    cpuMsPerRequest: 5
    memoryMib: 260
    replicas: 2
    releases: [{ version: 5.0.2 }]
    chatter:
      - { level: WARN, message: 'The session of account {n} has expired', everySeconds: 40 }
    profile: { mode: auto }
