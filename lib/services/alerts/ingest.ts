import type { Alert } from '@/lib/domain/alert'
import type { IngestReceipt } from '@/lib/domain/queries'
import { sourceNamed } from '@/lib/intake/sources'
import { authorise, type Database, type ServiceContext } from '../context'

const CLOCK_SKEW_MS = 5 * 60_000
/**
 * For this long after an alert's end was heard of, its firing is a late delivery. After that it is news:
 * an Alertmanager that loses Prometheus for a while resolves an alert, and fires it again with its old start.
 */
const LATE_WITHIN_MS = 60_000

/** Answers once the alerts are committed. The worker gives them incidents. */
export async function ingestAlerts(
  context: ServiceContext,
  source: string,
  body: unknown,
): Promise<IngestReceipt> {
  authorise(context, 'ingest')
  const now = new Date()
  const { alerts, rejected } = sourceNamed(source).parse(body, now.getTime())
  if (alerts.length > 0) await upsert(context.db, latestOfEach(alerts), now)
  return { accepted: alerts.length, rejected }
}

/** Of one alert's copies: the latest start, and then the one that says it has ended. */
function latestOfEach(alerts: readonly Alert[]): Alert[] {
  const inOrder = alerts.toSorted(
    (a, b) => (a.startsAtMs ?? 0) - (b.startsAtMs ?? 0) || Number(a.resolved) - Number(b.resolved),
  )
  return [...new Map(inOrder.map((alert) => [alert.fingerprint, alert])).values()]
}

/** One statement, in fingerprint order, so that overlapping batches cannot deadlock. */
async function upsert(db: Database, alerts: readonly Alert[], now: Date): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Alert" AS old
      (fingerprint, name, service, severity, summary, labels, "startsAt", "endsAt", resolved, partial, unfused,
        "receivedAt")
    SELECT fingerprint, name, service, severity, summary, labels,
      -- With no start given, or one far in the future, it goes on from the stored one or begins now.
      coalesce(
        CASE WHEN "startsAtMs" <= ${now.getTime() + CLOCK_SKEW_MS}::float8 THEN to_timestamp("startsAtMs" / 1000) END,
        (SELECT "startsAt" FROM "Alert" known WHERE known.fingerprint = sent.fingerprint
          AND (ended OR known."endsAt" IS NULL OR known."endsAt" > ${now})),
        least(${now}, ends)),
      ends, resolved, partial, NOT ended, ${now}
    FROM jsonb_to_recordset(${JSON.stringify(alerts)}::jsonb) AS sent(
        fingerprint text, name text, service text, severity text, summary text, labels jsonb,
        "startsAtMs" float8, "endsAtMs" float8, resolved boolean, partial boolean),
      to_timestamp("endsAtMs" / 1000) AS ends,
      LATERAL (SELECT resolved OR coalesce(ends <= ${now}, false) AS ended) AS state
    ORDER BY fingerprint
    ON CONFLICT (fingerprint) DO UPDATE SET
      summary = excluded.summary,
      "startsAt" = greatest(old."startsAt", excluded."startsAt"),
      "endsAt" = excluded."endsAt",
      resolved = excluded.resolved,
      partial = excluded.partial,
      "receivedAt" = CASE WHEN old.resolved AND excluded.resolved THEN old."receivedAt" ELSE ${now} END,
      -- It needs an incident when it fires anew, but not each time that it is sent again.
      unfused = old.unfused OR (excluded.unfused AND
        (excluded."startsAt" > old."startsAt" OR old.resolved OR coalesce(old."endsAt" <= ${now}, false)))
    -- Late deliveries change nothing: the end of an earlier episode, or the firing of one that has ended.
    WHERE NOT coalesce(excluded."startsAt" < old."startsAt" AND excluded."endsAt" < old."startsAt", false)
      AND NOT (old.resolved AND NOT excluded.resolved AND excluded."startsAt" <= old."startsAt"
        AND old."receivedAt" > ${new Date(now.getTime() - LATE_WITHIN_MS)})`
}
