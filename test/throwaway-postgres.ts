import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import pg from 'pg'
import { joinPrivatePostgres, type PrivatePostgres } from '@/lib/runtime/postgres/private-postgres'

/** A private cluster in a temporary folder, which goes when it is released. */
export async function throwawayPostgres(): Promise<PrivatePostgres> {
  const home = mkdtempSync(path.join(tmpdir(), 'opspilot-postgres-'))
  const { url, release } = await joinPrivatePostgres(home)
  return { url, release: () => release().finally(() => rmSync(home, { recursive: true })) }
}

export async function runSql(url: string, sql: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query(sql).finally(() => client.end())).rows
}

/** The address of a new database on that server, empty unless a template is named. */
export async function createDatabase(serverUrl: string, template = 'template1'): Promise<string> {
  const name = `test_${randomUUID().replaceAll('-', '')}`
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`)
  const url = new URL(serverUrl)
  url.pathname = name
  return url.href
}
