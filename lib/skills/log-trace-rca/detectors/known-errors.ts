import type { Cause } from '@/lib/domain/causes'

/** The words of common pools, drivers and runtimes. The first that fits wins, so the specific come first. */
const knownErrors = {
  db_connections_exhausted: [
    /too many (?:clients already|connections)|remaining connection slots are reserved|max_user_connections/i,
  ],
  db_bad_credentials: [/password authentication failed|access denied for user|login failed for user/i],
  db_read_only: [/in a read-only transaction|--(?:super-)?read-only option|against a read only replica/i],
  db_lock_contention: [
    /lock wait timeout|deadlock (?:detected|found)|due to lock timeout|still waiting for \w+Lock/i,
  ],
  db_pool_exhausted: [
    /connection is not available, request timed out/i, // HikariCP
    /timeout waiting for idle object|pool empty\. unable to fetch|GetConnectionTimeoutException/i, // DBCP, Tomcat, Druid
    /timeout exceeded when trying to connect|timeout acquiring a connection|ConnectionAcquireTimeout/i, // pg, Knex, Sequelize
    /QueuePool limit of size|couldn't get a connection after/i, // SQLAlchemy, psycopg
    /(?:connection|db|database) pool (?:is |was |has been )?(?:exhausted|full|time[d ]*out)/i,
    /(?:timed? ?out|could not|unable to|failed to).{0,60}\bconnection from (?:the )?(?:connection )?pool/i, // Prisma, ADO.NET, Rails
  ],
  slow_sql: [
    /slow (?:query|sql|statement)|due to statement timeout|maximum statement execution time|QueryTimeout/i,
  ],
  certificate_expired: [/certificate (?:has |is )?expired|CERT_HAS_EXPIRED|CertificateExpired/i],
  dns_failure: [
    /UnknownHostException|ENOTFOUND|EAI_AGAIN|no such host|name resolution|name or service not known/i,
  ],
  disk_full: [/no space left on device|ENOSPC|disk (?:is )?full/i],
  memory_pressure: [/OutOfMemory|out of memory|\bMemoryError|cannot allocate memory/i],
  dependency_down: [/connection refused|ECONNREFUSED|no route to host|EHOSTUNREACH|no healthy upstream/i],
  /** The service says that something it called let it down, which is no fault of its own. */
  call_failed: [
    /timed? ?out|deadline ?exceeded|connection reset|ECONNRESET|broken pipe|socket hang up|circuit.?breaker/i,
    /upstream|downstream|bad gateway|unavailable|rpc error|\b50[234]\b|Http\w*(?:Error|Exception)|FeignException/i,
  ],
  code_error: [/\b[A-Z]\w{2,60}(?:Exception|Error)\b|\bpanic:|Traceback \(most recent|segmentation fault/],
} satisfies Partial<Record<Cause | 'call_failed', RegExp[]>>

export type ErrorKind = keyof typeof knownErrors | 'other'

const kinds = Object.keys(knownErrors) as (keyof typeof knownErrors)[]

export function kindOfError(text: string): ErrorKind {
  return kinds.find((kind) => knownErrors[kind].some((pattern) => pattern.test(text))) ?? 'other'
}
